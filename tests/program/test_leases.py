"""A contract as `pdftotext` gives it, with and without `-layout`: each quotation holds what governs it."""

import re

import pytest

from shortcutgen.program.cuts import cut_document
from shortcutgen.program.parts import Part
from tests.helpers.interpreted import number_of, play
from tests.program import engines

FULL = "4.1 The Tenant may end this Agreement by giving notice to the"
FOOTER = "Flat 4 Page 3 of 19 Initials: ____"
# The model cites what follows >>. What stands between two ~, or after a last one, is left out of the quotation.
CONTRACTS = [
    "5. USE\n5.1\n\nThe Tenant must not:\n~(a)\n\nsublet;\n\n~(b)\n\n>>keep a cat;~\n\n(c)\n\npaint.",
    "~5.1\n\n5.2\n\n~The Tenant must not:\n(a)\n\n>>keep a cat;~\n\n(b)\n\npaint.\n\nThe Tenant may:\n(a)\n\nsing.",
    "3.2 Nothing is due for:\n~(a) wear;\n~(b) >>dust; or\n(c) paint.\nunless the Tenant smoked.~\n3.3 Pay soon.",
    "3.2\n\nNothing is due for:\n(a)\n\n>>dust; or\n\n(b)\n\npaint,\n\nunless the Tenant smoked.~\n3.3\n\nPay soon.",
    "3.2 Nothing is due for:\n(a) >>dust;\n(b) the paint on any of the walls or doors of the flat.\nPROVIDED dry.",
    "~https://example.org/a\n\nRent is due.\n\n~>>Cats may visit.",
    ">>You may:\n(a) pay monthly;\n(b) pay by card.\n\nThis does not apply to arrears.~\n\nPay soon.",
    "We will not:\n- >>end your lease;\n- send bailiffs,\nunless you miss two payments.",
    "Nothing is due for:\n1. >>Letters.\n2. Visits.\n\nUnless you have lied.~\n\nPay soon.",
    "You may:\n\n(a) >>pay monthly;\n\n(b) pay by card.\n\nThis does not apply to arrears.~\n\nPay soon.",
    "Nothing is due for:\n\n>>Letters.\n\nVisits.\n\nExcept where you have lied.~\n\nPay soon.",
    "~Pay soon.\n\n~Please do not:\n\nSend cash.\n\nStop paying.\n\n>>Send originals.",
    "4.1 The Tenant must not:\n~4.1.1 sublet;\n~4.1.2 >>keep a cat.~\n4.2 Fish are allowed.",
    "~4.1 The Tenant must not:\n4.1.1 Sublet.\n~4.2 The Tenant may:\n~4.2.1 Sing.\n~4.2.2 >>Keep a cat.",
    "4.1 The Tenant:\n~(a) may sing;\n~(b) must not keep:\n~(i) dogs;\n~(ii) >>cats;~\n(c) may paint.",
    "4.1 The Tenant:\n~(a) must not keep:\n(i) dogs;\n(ii) cats;\n~(b) >>may paint.",
    "4.1 The Tenant must not:\n~(h) sublet;\n(i) sing;\n~(j) >>paint.",
    f"~     LEASE\n     Flat 4\n\n~     4. NOTICE\n\n     {FULL}\n\n\n{FOOTER}\n\f          >>agent, if all is paid.",
    f"{FULL.replace('may', '>>may')}\n\n{FOOTER}\n\n\fLandlord, if no rent is owed.~\n4.2 Keys go back.",
    f"{FULL}\n\n{FOOTER}\n\n\f>>28 owners.",
    f"~3. PETS\n3.1 No cats.\n\n{FOOTER}\n\n~\f4. GARDEN\n4.1 >>Cats may visit.",
    f"4.1 The Tenant must not:\n~(a) sublet;\n\n{FOOTER}\n\n~\f(b) >>paint.",
    "7.1 These apply:\n\nItem\n\nAmount\n\nLost key\n\n£25\n\nInspection\n\n>>£120~\n\n8. KEYS\n8.1 Keep them.",
    "~第一条 租金三千元。\n~第二条 承租人不得：\n~（一）饲养宠物；\n~（二）>>转租房屋。~\n第三条 押金六千元。",
    "~第二条 承租人不得：\n（一）饲养宠物；\n（二）转租房屋。\n~第三条 >>可以养鱼。",
    "المادة 2: لا يجوز للمستأجر:\n~أ- تربية الحيوانات؛\n~ب- >>التأجير من الباطن.~\nالمادة 3: التأمين ألف ريال.",
    "~المادة 2: لا يجوز للمستأجر:\nأ- تربية الحيوانات؛\nب- التأجير من الباطن.\n~المادة 3: >>يجوز السمك.",
    # A heading governs up to the next of its rank, however it is written and whatever lies between.
    *(
        f"~{form.format(29, 'Cellar')}\n\nIt is free.\n\n~{form.format(30, 'Garage')}\n\n{between}>>Cancel at will."
        for form in (
            *("ARTICLE {}. {}", "CLÁUSULA {}: {}", "Article {}. {}.", "Section {} - {}", "§ {} {}", "Статья {}. {}"),
            *("{}. {}", "{}) {}", "5.{} {}", "5.1.{} {}", "**{}. {}**", "## {} {}", "Schedule {} ({})"),
        )
        for between in (
            *("", "This is only for owners.\n\n~It is dry.\n\n~"),
            *("~Keep no:\n(a) oil;\n(b) gas.\n\n~", "~| Key | 5 |\n| Card | 9 |\n\n~"),
        )
    ),
    "ARTICLE 30. GARAGE SPACE, CELLAR AND OTHER ROOMS THAT ARE LET APART FROM THE FLAT\n\n>>Cancel at will.",
    "~ARTICLE 9. RENT\n\nPay.\n\n~ADDENDUM C (ONLY FOR THOSE WITH A SECTION 8 VOUCHER)\n\n~1. Rent\n\nIt is fixed.\n\n"
    "~2. Late fees\n\n>>None is due.",
    "SCHEDULE 2 - STUDENTS\n~1. RENT\n1.1 It is fixed.\n~2. FEES\n2.1 >>None is due.",
    "~SCHEDULE 2 - STUDENTS\n1. RENT\n1.1 It is fixed.\n~SCHEDULE 3 - OTHERS\n1. RENT\n1.1 >>It may rise.",
    "~PART 5\nPay.\n\n~SCHEDULE 1\n\n~Part A - We repair\n1. Roofs.\n\n~Part B - You repair\n1. >>Locks.",
    "ARTICLE 26. LEAVING\n\n~26.1 Soldiers Only\n\nNo fee is due.\n\n~26.2 All Others\n\n>>A fee is due.",
    "~26.1 Soldiers Only\n\nThey need no:\n(a) notice.\n\n26.2 Others must give notice.\n\n~>>A fee is due.",
    "~Nothing is due for:\n1. Letters\n2. Visits\n\n~>>Pay soon.",
    "You must not:\n~1. Sublet\nNot for a day.\n~2. Paint\n>>That includes doors.",
    "3. PETS\nThe Tenant must not:\n~1. keep dogs;\n~2. >>keep cats.",
    "3. Pets. The Tenant must not:\n~1. keep dogs;\n~2. >>keep cats.",
    "~3. Pets. The Tenant must not:\n1. keep dogs;\n2. keep cats.\n~4. >>Fish are allowed.",
    "第三章 维修\n第九条 责任\n　　甲方不修：\n　　（一）>>下水道；\n　　（二）空调。\n"
    "　　但因质量问题的除外。~\n第十条 解约",
    "~第九条 解约\n　　按下表支付：\n| 月数 | 违约金 |\n| 六 | 九千 |\n"
    "~第十条 乙方不得\n　　（一）>>饲养宠物；~\n　　（二）换锁。",
    "~第十条 乙方不得\n　　（一）换锁。\n~附件三（仅适用于公租房）\n"
    "~一、租金\n　　不得上调。\n~二、滞纳金\n　　>>不收取。",
    "~CONTENTS\nSchedule 1 Keys\nSchedule 2 Guarantor\n\n~4. PETS\n4.1 >>No cats.",
    "~Schedule 1 Guarantor ..... 19\n\n~4. PETS\n4.1 >>No cats.",
    "ARTICLE 5\nPETS\n\n~Section 5.1 Dogs\n\nKeep no:\n(a) hounds.\n\n~Section 5.2 Cats\n\n>>One is allowed.",
    "~4.1 The Tenant shall not\n(a) sublet;\n(b) paint.\n\n~>>Fish are allowed.",
    "~Section 8 tenants pay less.\n\n~>>Fish are allowed.",
    *(
        f"{heading}\n\n{lead_in}\n\nSend cash.\n\nStop paying.\n\nThat is all.\n\n>>Call us."
        for heading in ("Payments", "ARTICLE 5. PAYMENTS", "5. Payments")
        for lead_in in ("Do not:", "Avoid the following.")
    ),
    "甲方不修：\n（一）>>下水道；\n（二）电器，包括：\n1、空调；\n2、冰箱；\n（三）发霉。\n但因质量问题的除外。",
    "甲方不修：\n~（一）下水道；\n~（二）电器，包括：\n1、>>空调；\n2、冰箱；\n（三）发霉。\n但质量差的除外。",
    "~（賃料）\n第1条　月額八万円とする。\n"
    "~（禁止事項）\n第2条　>>犬を飼育してはならない。~\n（解約）\n第3条　通知する。",
    "~PRIMERA.- Duración.\nDurará un año.\n\n~SEGUNDA.- Gastos.\nPagará el dueño:\n~a) el IBI;\n~b) >>la comunidad.",
    "Section 2.01. Paid by Landlord.\n\n• >>Trash~\n\nSection 2.02. Paid by Tenant.\n\n• Internet",
    "~Section 4 Theft\nBicycles are not included.\n12 Policy wording HG/0326\n~Section 5 Accidents\n"
    "This applies only if you chose it.\n~It starts at once.\n~We pay for >>televisions.",
    # A page's end
    *(
        f"Get help if you notice:\n• swelling\n\n{footer}\n\n• >>blisters."
        for footer in ("Page 1/2", "3", "Seite 1 von 2\n\nBeipackzettel", FOOTER, "第 2 页")
    ),
    "~Adults take:\n• two\n\n~Age 7 to 12\n• >>one.",
    "Der Beitrag für die Versicherung ist >>jährlich fällig, und zwar jeweils am\n1. Januar.",
    # What the next paragraph takes back
    *(
        f"You must >>pay this back.\n\n{words} not during an appeal.~\n\nCall us."
        for words in ("However,", "But", "This does not apply, and", "No obstante,", "Однако", "ويستثنى")
    ),
    "You get >>ninety.~\n\nPay the rest back.\n\nHowever, not during an appeal.",
    "You must >>pay this back.~\n\nButter is extra.",
    "We may do any of the following:\n\nA. >>Evict.\n\nB. Keep the deposit.\n\nNotwithstanding that, we need an order.",
    "المادة 1: تغطي الوثيقة:\nأ- >>الأدوية.\nب- الولادة.\nوذلك بشرط مرور سنة.~\n\nالمادة 2: يحق الإلغاء.",
    # A footnote
    "Visit\t>>£95†\nCancel free.*\n\nWe are open.\n\n* With notice.\n** With a check.\n† £190 on Sundays.~\n\nCall us.",
    "第4条　>>敷金は全額返還する。※1\n\n第5条　鍵は２本とする。\n\n※1　清掃費を差し引く。",
    ">>Crown\t£690 (3)\n\nWe are open.\n\n(3) The laboratory's fee is extra.",
    "| Month | Back? |\n|---|---|\n~| 1 | No |\n~| 2 | >>Yes* |\n| 3 | No |\n\n* If it is let again.~\n\nPay soon.",
    "| Month | Fee† |\n|---|---|\n| 1 | >>Ninety |\n\n† Plus tax.\n\n‡ Each week.~\n\nPay soon.",
    "Cleaning is >>free.*\n\nKeys are extra.\n\n*Once a year.~\n\nPay soon.",
    "Cleaning is *quite* >>free.~\n\n* Keys are extra.",
]


def as_given(contract):
    return contract.replace("~", "").replace(">>", "")


@pytest.mark.parametrize("contract", CONTRACTS)
@pytest.mark.parametrize("line_end", ["\n", " \r\n"])
def test_a_quotation_holds_what_governs_it_and_nothing_else(contract, line_end):
    document, cited = as_given(contract).replace("\n", line_end), re.search(">>([^~\n]{1,9})", contract)[1]
    prompt = play("poll", "a", "b", document=document).calls[0][1]
    number = number_of("[BEGIN " + prompt.partition(" document]")[2], cited)
    [quotation] = play("poll", f"So {number}.", "b", document=document).nodes(Part.SOURCES)
    [words] = quotation.find(Part.VERBATIM)
    assert words.text.split() == as_given("".join(contract.split("~")[::2])).split() and "     " not in words.text


def test_every_engine_cuts_them_alike_and_changes_only_white_space():
    document = "\n\n".join(map(as_given, CONTRACTS))
    cut = engines.everywhere(cut_document(engines.TEXT), document)
    assert cut.replace("\u2064¶;", "").replace("\u2064#;", "").split() == document.split()


def test_a_translation_is_not_asked_to_cite():
    mode = "title: Translate\nsteps:\n  - {id: whole, ask: each, words: all, prompt: Translate it.}\n"
    played = play(None, "Czynsz.", "Najem.", yaml=mode, document="The rent is due.")
    assert "without these numbers" in played.calls[0][1] and "no passage" not in played.text


def test_a_disputes_flag_shows_no_number_of_a_passage():
    merged = "[BASE] VoxA [DISPUTE] the rent [D1] [A1] [B1] [ANSWER] So."
    assert "[D1]" not in play("synthesis", "It is due.", "It is not.", merged, document="Rent is due.").text
