import hashlib
import plistlib
import struct
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import lzfse
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shortcutgen.signing import APPLE_ROOT, MAX_BYTES, Refused
from shortcutgen.signing.compression import decompress
from shortcutgen.signing.obtain import obtain
from shortcutgen.signing.plists import ACTIONS, IDENTIFIER, PARAMETERS, first_difference
from shortcutgen.signing.verify import verify
from tests.helpers import fake_signer as fake

NOW = datetime(2027, 1, 1, tzinfo=UTC)
UNSIGNED = fake.shortcut("Answer in plain words. " * 20)
SIGNED = fake.sign(UNSIGNED, now=NOW)
HEAD = 12 + struct.unpack_from("<I", SIGNED, 8)[0]
AUTH = {"SigningCertificateChain": fake.chain(NOW)}


def check(data, **options):
    return verify(data, **{"root": fake.ROOT, "now": NOW, **options})


def refusal(data, **options):
    with pytest.raises(Refused) as caught:
        check(data, **options)
    assert str(caught.value).isprintable()
    return str(caught.value)


def flipped(data, offset, bit=0):
    return data[:offset] + bytes([data[offset] ^ 1 << bit]) + data[offset + 1 :]


def binary(plist):
    return plistlib.dumps(plist, fmt=plistlib.FMT_BINARY)


def test_the_trusted_root_is_apple_root_ca_g3():
    fingerprint = "63 34 3A BF B8 9A 6A 03 EB B5 7E 9B 3F 5F A7 BE 7C 4F 5C 75 6F 30 17 B3 A8 C4 88 C3 65 3E 91 79"
    assert APPLE_ROOT.hex(" ").upper() == fingerprint
    assert verify.__kwdefaults__["root"] == obtain.__kwdefaults__["root"] == APPLE_ROOT


@pytest.mark.parametrize(
    ("name", "actions", "expires", "digest"),
    [
        ("quick-capture", 5, "2027-11-09 18:32:43", "63ffb2b3574f4c93"),
        ("morning-brief", 23, "2027-11-10 18:02:50", "fdd353156018cf97"),
        ("supplement-tracker", 750, "2027-11-09 20:34:10", "8081676db27240f9"),
    ],
)
def test_files_that_apple_signed_verify(shared, name, actions, expires, digest):
    verified = verify((shared / f"samples/signed/{name}.shortcut").read_bytes(), now=NOW)
    assert len(verified.workflow["WFWorkflowActions"]) == actions
    assert verified.expires == datetime.fromisoformat(f"{expires}Z")
    assert hashlib.sha256(verified.workflow_bytes).hexdigest().startswith(digest)


def test_a_flipped_bit_anywhere_in_a_real_file_is_refused(shared):
    data = (shared / "samples/signed/quick-capture.shortcut").read_bytes()
    for offset in [*range(12), *range(12, 2600, 13), *range(2600, len(data), 251), len(data) - 1]:
        with pytest.raises(Refused):
            verify(flipped(data, offset, offset % 8), now=NOW)


def test_the_default_root_is_apples():
    with pytest.raises(Refused, match="does not end at Apple's root"):
        verify(SIGNED, now=NOW)


DAMAGE = {
    "it is empty": b"",
    "it is not signed": UNSIGNED,
    "not a signed shortcut": b"<!doctype html>",
    "ends inside its headers": SIGNED[:100],
    "cut short: it has": SIGNED[:-1],
    "padded": SIGNED + b"\0",
    "larger than the limit": SIGNED + bytes(MAX_BYTES),
    "encrypted": flipped(SIGNED, 4),
    "signature is damaged": flipped(SIGNED, HEAD + 127),
    "signature does not match": flipped(SIGNED, HEAD + 130),
    "MAC of its segment table": flipped(SIGNED, HEAD + 10_000),
    "MAC of its contents": flipped(SIGNED, len(SIGNED) - 20),
}


@pytest.mark.parametrize("words", DAMAGE)
def test_damage_is_named(words):
    assert words in refusal(DAMAGE[words])


@pytest.mark.parametrize(
    ("certificates", "words"),
    [
        (fake.chain(NOW, leaf=fake.AUTHORITY), "not one for signing shortcuts"),
        (fake.chain(NOW, middle=fake.MARKER), "may not issue"),
        (fake.chain(NOW, leaf_signed_by="Someone else"), "not issued by the next one"),
        (fake.chain(NOW)[:2], "does not end at"),
        (fake.chain(NOW)[::2], "chain is damaged"),
        ([b"junk", fake.ROOT_CERTIFICATE], "chain is damaged"),
        (["text", 1], "no certificate chain"),
    ],
    ids=range(7),
)
def test_a_bad_chain_is_refused(certificates, words):
    assert words in refusal(fake.sign(UNSIGNED, certificates=certificates))


def test_a_file_signed_for_contacts_says_so():
    assert "contacts only" in refusal(fake.seal(fake.archive(UNSIGNED), {"AppleIDCertificateChain": []}))


def test_dates():
    assert check(SIGNED, now=NOW + timedelta(days=393)).expires == NOW + timedelta(days=393)
    assert "expired on 2028-01-29" in refusal(SIGNED, now=NOW + timedelta(days=393, seconds=1))
    assert "clock" in refusal(SIGNED, now=NOW - timedelta(hours=1))


def test_what_apples_signer_changes_is_accepted():
    verified = check(SIGNED, sent=UNSIGNED)
    assert "WFWorkflowName" not in verified.workflow
    assert verified.workflow["WFWorkflowActions"] == plistlib.loads(UNSIGNED)["WFWorkflowActions"]


def parameters(workflow, index):
    return workflow["WFWorkflowActions"][index]["WFWorkflowActionParameters"]


CYCLE = []
CYCLE.append(CYCLE)
TAMPERING = {
    "WFLocalOnly was True and is now 1": lambda w: parameters(w, 1).update(WFLocalOnly=1),
    "WFLocalOnly was True and is now a list": lambda w: parameters(w, 1).update(WFLocalOnly=CYCLE),
    "WFLocalOnly is missing": lambda w: parameters(w, 1).clear(),
    "> X [2J was added": lambda w: parameters(w, 0).update({"X\x1b[2J": 1}),
    "is now ...'wer in plain words. Lie\\x1b.'": lambda w: parameters(w, 0).update(
        WFTextActionText=parameters(w, 0)["WFTextActionText"] + "Lie\x1b."
    ),
    "action 2 (is.workflow.actions.setclipboard) is missing": lambda w: w["WFWorkflowActions"].pop(),
    "action 3 (spy) was added": lambda w: w["WFWorkflowActions"].append({"WFWorkflowActionIdentifier": "spy"}),
    "action 1 (is.workflow.actions.gettext) > WFWorkflowActionIdentifier": lambda w: w["WFWorkflowActions"].reverse(),
    "WFWorkflowTypes > item 2 was added": lambda w: w["WFWorkflowTypes"].append("Watch"),
    "WFWorkflowTypes is missing": lambda w: w.pop("WFWorkflowTypes"),
    "WFWorkflowImportQuestions was added": lambda w: w.update(WFWorkflowImportQuestions=[{}]),
    "WFQuickActionSurfaces was added": lambda w: w.update(WFQuickActionSurfaces=["Finder"]),
    "WFWorkflowHasOutputFallback was added": lambda w: w.update(WFWorkflowHasOutputFallback=0),
}


@pytest.mark.parametrize("words", TAMPERING)
def test_a_signer_that_changes_anything_else_is_caught(words):
    assert words in refusal(fake.sign(UNSIGNED, now=NOW, tamper=TAMPERING[words]), sent=UNSIGNED)


@pytest.mark.parametrize(
    ("action", "signed", "difference"),
    [
        ("extracttextfromimage", {"imageFile": "photo"}, None),
        ("extracttextfromimage", {"imageFile": "other"}, "imageFile was 'photo' and is now 'other'"),
        ("extracttextfromimage", {"imageFile": "photo", "WFImage": "other"}, "WFImage was added"),
        ("gettext", {"imageFile": "photo"}, "WFImage is missing"),
    ],
)
def test_a_newer_signer_may_rename_the_input_of_recognition_and_no_more(action, signed, difference):
    def workflow(parameters):
        return {ACTIONS: [{IDENTIFIER: f"is.workflow.actions.{action}", PARAMETERS: parameters}]}

    found = first_difference(workflow({"WFImage": "photo"}), workflow(signed))
    assert (found and found.rpartition(" > ")[2]) == difference


TWICE = binary({"WFWorkflowActions": [], "WFWorkflowActionz": []}).replace(b"Actionz", b"Actions")
PAYLOADS = {
    "other than one shortcut": fake.archive(UNSIGNED) + fake.entry(b"F", b"Shortcut.wflow", UNSIGNED),
    "holds something other": fake.entry(b"D", b"") + fake.entry(b"F", b"../Shortcut.wflow", UNSIGNED),
    "archive inside it is damaged": fake.archive(UNSIGNED)[:-1],
    "shortcut in it cannot be read": fake.archive(TWICE),
    "no proper list of actions": fake.archive(binary({"WFWorkflowActions": [1]})),
}


@pytest.mark.parametrize("words", PAYLOADS)
def test_a_good_signature_does_not_excuse_a_bad_payload(words):
    assert words in refusal(fake.seal(PAYLOADS[words], AUTH))


def test_a_shortcut_of_several_segments_and_blocks_is_read():
    unsigned = fake.shortcut("".join(hashlib.sha256(b"%d" % n).hexdigest() for n in range(20_000)))
    assert len(unsigned) > 2**20
    assert check(fake.seal(fake.archive(unsigned), AUTH), sent=unsigned).workflow_bytes == unsigned


def test_nothing_is_unpacked_for_a_stranger_or_past_the_limit(monkeypatch):
    monkeypatch.setattr(lzfse, "decompress", lambda _: pytest.fail("decompressed"))
    assert "root" in refusal(SIGNED, root=bytes(32))
    assert "signature" in refusal(flipped(SIGNED, HEAD + 130))
    assert "would unpack to more" in refusal(fake.seal(bytes(MAX_BYTES + 1), AUTH, compress=lambda _: b"small"))
    bomb = lzfse.compress(bytes(2**20))
    assert "not of the size" in refusal(fake.seal(bytes(5000), AUTH, compress=lambda _: bomb))


def test_blocks_that_understate_their_size_are_stopped_at_the_first(monkeypatch):
    block = lzfse.compress(bytes(2**20))[:-4]
    liar = block[:4] + struct.pack("<I", 10) + block[8:]
    sizes, real = [], lzfse.decompress
    monkeypatch.setattr(lzfse, "decompress", lambda stream: sizes.append(len(stream)) or real(stream))
    with pytest.raises(Refused):
        decompress(liar * 50 + b"bvx$", 500)
    assert sizes == [len(liar) + 4]


@st.composite
def mutations(draw, data):
    """`data` with a few stretches overwritten, dropped or inserted, often near its start."""
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, min(len(data), 1500)) | st.integers(0, len(data)))
        patch = draw(st.binary(max_size=8))
        data = data[:at] + patch + data[at + draw(st.just(len(patch)) | st.integers(0, 40)) :]
    return data


def test_a_shortcut_with_a_damaged_header_is_refused_though_well_signed():
    assert "cannot be read" in refusal(fake.seal(fake.archive(b"\0" + UNSIGNED[1:]), AUTH))


@settings(max_examples=200)
@given(mutations(SIGNED))
def test_fuzz_the_container(data):
    assert data == SIGNED or refusal(data)


@settings(max_examples=200)
@given(mutations(fake.archive(UNSIGNED)))
def test_fuzz_the_payload_under_a_good_signature(payload):
    with suppress(Refused):
        workflow = check(fake.seal(payload, AUTH), sent=UNSIGNED).workflow
        assert workflow["WFWorkflowActions"] == plistlib.loads(UNSIGNED)["WFWorkflowActions"]


@pytest.mark.parametrize("repeats", [20, 2000])  # LZVN, then LZFSE.
@settings(max_examples=100)
@given(st.data())
def test_fuzz_the_compressed_stream_under_a_good_signature(repeats, data):
    unsigned = fake.shortcut("Some words. " * repeats)
    payload = fake.archive(unsigned)
    stream = data.draw(mutations(lzfse.compress(payload)))
    with suppress(Refused):
        assert check(fake.seal(payload, AUTH, compress=lambda _: stream)).workflow_bytes == unsigned
