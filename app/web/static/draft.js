// A dropped or chosen file becomes the form's text.
const form = document.getElementById("draft");

async function submitFile(file) {
  const error = document.getElementById("error");
  try {
    const response = await fetch(`/api/text?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.detail);
    form.elements.text.value = answer.text;
    form.requestSubmit();
  } catch (failure) {
    error.textContent = failure.message;
    error.hidden = false;
  }
}

document.getElementById("file").addEventListener("change", ({ target }) => target.files.length && submitFile(target.files[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  submitFile(event.dataTransfer.files[0]);
});
