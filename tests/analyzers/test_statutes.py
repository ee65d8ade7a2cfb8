import pytest

from noteup.analyzers import Tokens, find_provisions

IPC, CRPC = "Indian Penal Code", "Code of Criminal Procedure"


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("sued under 42 USC 1983", ["42 U.S.C. § 1983"]),
        ("under s. 302 of the Indian Penal Code.", [f"{IPC} § 302"]),
        ("Section 302 read with Section 34, I.P.C.", [f"{IPC} § 302", f"{IPC} § 34"]),
        ("u/s 498-A/34 IPC and u/s. 482 Cr.P.C.", [f"{IPC} § 498A", f"{IPC} § 34", f"{CRPC} § 482"]),
        ("Section 302 of the Code of Criminal Procedure, 1973", [f"{CRPC} § 302"]),
        (
            "Articles 14, 19(1)(a) and 21 of the Constitution of India",
            [f"Constitution art. {n}" for n in ("14", "19(1)(a)", "21")],
        ),
        ("sections 3 to 5 of the Evidence Act, 1872", [f"Evidence Act § {n}" for n in (3, 4, 5)]),
        ("Order VII Rule 11 of the C.P.C.", ["Code of Civil Procedure order 7 rule 11"]),
        ("Section 26 of title 2 of the Liquor Act; section 27, title 2, under which", []),
        ("42 USC §1983; 42 U. S. C. 1983; section 1983 of title 42", ["42 U.S.C. § 1983"] * 3),
        (
            "28 U.S.C. §§ 1291 and 1294, 42 U.S.C. § 2000e-2(a)",
            ["28 U.S.C. § 1291", "28 U.S.C. § 1294", "42 U.S.C. § 2000e-2(a)"],
        ),
        ("Fed. R. Civ. P. 12(b)(6)", ["Federal Rules of Civil Procedure rule 12(b)(6)"]),
        (
            "Judicial Code, § 237, and § 402 (c) of the Revenue Act of 1918",
            ["Judicial Code § 237", "Revenue Act 1918 § 402(c)"],
        ),
        ("the Fifth and Fourteenth Amendments", ["Constitution amend. 5", "Constitution amend. 14"]),
        (
            "s 3(1) of the Human Rights Act 1998 and section 21 of the Housing Act 1988",
            ["Human Rights Act § 3(1)", "Housing Act 1988 § 21"],
        ),
        (
            "Under the Transfer of Property Act, 1882 (the Act) and the Stamp Act, s. 106 of the Act applies.",
            ["Transfer of Property Act § 106"],
        ),
        ("Section 5 is plain. We mean section 5 of the Sale of Goods Act.", ["Sale of Goods Act § 5"] * 2),
        ("under Article I, § 8, cl. 3 of the Constitution", ["Constitution art. 1 § 8"]),
        ("section 2 of Article III of the Constitution of the United States", ["Constitution art. 3 § 2"]),
        ("section 2 of the Constitution", ["§ 2"]),
        ("rule 4 of Order XXII of the C.P.C.", ["Code of Civil Procedure order 22 rule 4"]),
        ("under 0. 22, r. 4 of the C.P.C.", ["Code of Civil Procedure order 22 rule 4"]),
        ("Rule 8 of the Rules of Civil Procedure", ["Federal Rules of Civil Procedure rule 8"]),
        ("See Texas Penal Code § 5 and § 7, Code of New York.", ["Texas Penal Code § 5", "New York Code § 7"]),
        ("See Mo. Rev. Stat. § 44; Jud. Code, § 9.", ["Missouri Revised Statutes § 44", "Judicial Code § 9"]),
        ("See Ohio Code [1930], §§ 12-301 to 12-305.", ["Ohio Code § 12-301", "Ohio Code § 12-305"]),
        ("See Judicial Code, § 24, 28 U.S.C. § 41.", ["Judicial Code § 24", "28 U.S.C. § 41"]),
        ("See § 1983, 42 U.S.C., for that.", ["42 U.S.C. § 1983"]),
        ("See U.S.C., Title 18, § 88.", ["18 U.S.C. § 88"]),
        ("See Acts 1911, c. 7, § 2, 4 Hening 9.", ["Laws 1911 ch. 7 § 2"]),
        ("See 1911 N.Y. Laws, c. 7, § 2; § 3, c. 8, Laws 1912.", ["Laws 1911 ch. 7 § 2", "Laws 1912 ch. 8 § 3"]),
        ("See Gen. Laws, c. 12, § 3.", ["General Laws ch. 12 § 3"]),
        ("See Regulations 45, Art. 12.", ["Regulations 45 art. 12"]),
        ("See § 2, Act of May 4th, 1850.", ["Act of May 4, 1850 § 2"]),
        ('The Stamp Act of 1899 provides: "Sec. 3. Deeds bear duty."', ["Stamp Act 1899 § 3"]),
        ("See § 3[2] of the 1934 Revenue Act.", ["Revenue Act 1934 § 3"]),
        ("s. 9 of the Income-tax Act, 1922", ["Income Tax Act 1922 § 9"]),
        ("s. 9, sub-section (2) of 412 the [Regis- tration Act]", ["Registration Act § 9"]),
        ("s. 9 of the Tolls (Travel by Road or River) Act", ["Tolls Travel by Road or River Act § 9"]),
        ("The Forest Act was recast, and s. 9 of the New Act applies.", ["Forest Act § 9"]),
        ("The Forest Act is old. The Forest Act is no Mines Act. So s. 9 of the Act applies.", ["§ 9"]),
        (
            "See ss. 1 and 2 of the Forest Act. The Mines Act differs, for s. 9 is wide.",
            ["Forest Act § 1", "Forest Act § 2", "§ 9"],
        ),
        ("See s. 2 of the Amending Act. It leaves s. 2 alone.", ["Amending Act § 2", "§ 2"]),
        ("See Holt on Bailments, 2d ed., § 14, and S. 12, 60th Cong.", []),
        ("Counsel for RR 4-6 cited 2 S C R 47 about the north half of Section 9.", []),
        ("See 7 U.S.C. § 1 and 7 U.S.C. § 2. Then § 9 applies.", ["7 U.S.C. § 1", "7 U.S.C. § 2", "7 U.S.C. § 9"]),
        ("See 45 U.S.C. 51-53.", ["45 U.S.C. § 51", "45 U.S.C. § 52", "45 U.S.C. § 53"]),
        (
            "See Gen. Stat. 1901, § 5; Tex. Pen. Code, art. 6; Code of Commerce, § 7.",
            ["General Statutes § 5", "Texas Penal Code art. 6", "Code of Commerce § 7"],
        ),
        ("See Acts 1911, No. 7, § 2.", ["Laws 1911 ch. 7 § 2"]),
        (
            "s. 4 B of FERA and s. 5- A of FERA",
            ["Foreign Exchange Regulation Act § 4B", "Foreign Exchange Regulation Act § 5A"],
        ),
        ("The Forest Amendment Act left s. 2 of the Forest Act.", ["Forest Act § 2"]),
        ("See 2 Holt Marine Insurance, §§ 4, 5; 3 Serg. & R. 12. The line runs S. 40 W. to the creek.", []),
        # Sources that are read
        ("See § 2 of the act of May 4, 1850.", ["Act of May 4, 1850 § 2"]),
        ("See an act of Congress approved Aug. 4, 1850, c. 9, § 2.", ["Act of August 4, 1850 § 2"]),
        ("See § 12 of the Tax Law.", ["Tax Law § 12"]),
        ("See Ohio Stat. Ann. § 12; Iowa, Code, 1924, § 7.", ["Ohio Statutes § 12", "Iowa Code § 7"]),
        ("See Compiled Statutes, Idaho, 1919, § 12.", ["Idaho Compiled Statutes § 12"]),
        ("See R.S. 1899, § 12.", ["Revised Statutes of 1899 § 12"]),
        ("See U.S.C., Supp. IV, Title 7, § 12; Code, Title 9, § 3.", ["7 U.S.C. § 12", "9 U.S.C. § 3"]),
        ("See the Grain Act, May 4, 1920, c. 8, Title II, § 3.", ["Grain Act 1920 § 3"]),
        ("See the Grain Act, § 3, par. 2; § 9.", ["Grain Act § 3", "Grain Act § 9"]),
        ("See the Ferry Law (Comp. Stat., § 12).", ["Compiled Statutes § 12"]),
        ("It relies on Equity Rule 12.", ["Equity Rules rule 12"]),
        ("See Article II, §§ 1 and 3, of the constitution.", [f"Constitution art. 2 § {n}" for n in (1, 3)]),
        ("s. 4 of the Ports, Docks & Harbours Act", ["Ports Docks and Harbours Act § 4"]),
        ("Art. 12 in the First Schedule to the Limitation Act", ["Limitation Act art. 12"]),
        ("Forest Act, 1927-s. 4", ["Forest Act 1927 § 4"]),
        ("s. 4 of the U.P. Forest Act and s. 5 of the I.T. Act", ["UP Forest Act § 4", "Income Tax Act § 5"]),
        ("See 12 U.S. Code, § 5; Rev. Act 1924, § 7.", ["12 U.S.C. § 5", "Revenue Act 1924 § 7"]),
        ("See 42 U.S.C. § 2000e-16 and Art.I, Sec.8.", ["42 U.S.C. § 2000e-16", "art. 1 § 8"]),
        ("ss. 3 and 4 (both inclusive) of the Forest Act", ["Forest Act § 3", "Forest Act § 4"]),
        ("s. 4 of the M. P. Forest Act", ["MP Forest Act § 4"]),
        ("s. 9 of the Code of Civil Pro- cedure", ["Code of Civil Procedure § 9"]),
        ("See Penal Code, § 12-a.", ["Penal Code § 12A"]),
        ("The Hill Code differs from s. 4 of the Indian Code.", ["Indian Code § 4"]),
        ("See the Grain Act, particularly § 3, and equity rule 4.", ["Grain Act § 3", "Equity Rules rule 4"]),
        # Sources that are not, and so give no key
        ("See Holt, Maritime Law, § 14; Lane's Practice, sec. 3; id., § 9.", []),
        ("See Article 4 of the lease and section 2 of the Harbour Charter.", ["Harbour Charter § 2"]),
        ("See § 4, 30 Stat. 12, and rule 3 of the Rules of this Court.", []),
        ("See the Grain Act, as amended May 4, 1920, c. 8, § 3.", []),
        ("See 4 Fed. Reg. 120 and hearings on S. 12 and H.R. 40.", []),
        ("The well is in Sec. 8, T. 2 N., and bears S. 10°15' E. from the post.", []),
        ("section 302 of the penal code", ["§ 302"]),
        ("bail under section 302 of ipc", ["§ 302"]),
        ("See Restatement of Conflict of Laws, § 12. Mr. Rao appears for RR1 and 2.", []),
        ("See Holt's Equity (2 Remedies) § 12; Lane v. Marsh, 3 B. & S. 40.", []),
        # Numbers
        ("See s. 1 4 (2), s. 3O2 and s. II. The Rules 412 framed then are gone.", []),
        ("See § 410-412, § 61-20(c) and Articles 115-7.", ["§ 410", "§ 411", "§ 412", "§ 61-20(c)", "art. 115-7"]),
        ("Under Article 31 B, it stands.", ["art. 31B"]),
        # Too little to infer from
        ("It is under the Forest Act. Section 9 is plain.", ["§ 9"]),
        ("Besides the Forest Act, Article 14 applies.", ["art. 14"]),
        ("The Penal Code was read, and so was s. 320 of the Code.", ["§ 320"]),
        ("The Tolls Amendment Act (the Act) came after s. 9 of the Act.", ["§ 9"]),
        ("The Tolls Validation Act saved orders under s. 9 of the Act.", ["§ 9"]),
        (
            "See s. 2 of the Forest Act and ss. 5, 6 of the Mines Act. So s. 2 applies.",
            ["Forest Act § 2", "Mines Act § 5", "Mines Act § 6", "§ 2"],
        ),
        (
            "See the Revised General Statutes and Revised Statutes, § 12.",
            ["Revised Statutes § 12"],
        ),
        ("Section 21 is plain.", ["§ 21"]),
        ("Mr. S. V. Gupte read the Order 12 times at page 226, and sub-section 2.", []),
    ],
)
def test_provisions(text, keys):
    assert [each.key for each in find_provisions(Tokens(text))[0]] == keys


def test_one_text_lends_no_act_to_the_next():
    assert [
        [each.key for each in row] for row in find_provisions(Tokens(["s. 5 of the Sherman Act", "s. 5 of the Act"]))
    ] == [["Sherman Act § 5"], ["§ 5"]]
