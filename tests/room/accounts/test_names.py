import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deste import InvalidInput
from deste.room.accounts.names import name_key, parse_name
from deste.room.accounts.reserved_names import is_reserved


def read_as_one(one, other):
    one, other = parse_name(one), parse_name(other)
    return one.name_key == other.name_key or one.look_key == other.look_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("İpek", "ipek"),
        ("İpek", "İpek".lower()),
        ("IŞIK", "ışık"),
        ("Işık", "Ișık"),
        ("Өмүр", "өмүр"),
        ("ӨМҮР", "ɵмүр"),
        ("Жеңиш", "ЖЕӉИШ"),
        ("Артём", "артем"),
        ("Çağrı", unicodedata.normalize("NFD", "ÇAĞRI")),
        ("Straße", "STRASSE"),
        ("ΟΔΟΣ", "οδος"),
        ("Ayşe Nur", "  Ayşe \u00a0 Nur\n"),
        ("Deniz", "\ufeffDe\u200bn\u00adi\u200dz\u200e"),
        ("Deniz", "Ｄｅｎｉｚ"),
        ("Deniz", "𝐃𝐞𝐧𝐢𝐳"),
        ("Cora", "Сора".replace("р", "r")),
        ("ipek", "İрек"),
        ("Ali", "AIi"),
        ("Omer", "0mer"),
        ("علي", "علی"),
    ],
)
def test_names_that_read_the_same_are_one(one, other):
    assert read_as_one(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Өмүр", "Омур"), ("Нур", "Нүр"), ("Şan", "San"), ("Ali", "All"), ("Жаңы", "Жаны"), ("Май", "Маи"), ("a1", "a2")],
)
def test_names_that_read_differently_are_two(one, other):
    assert not read_as_one(one, other)


@pytest.mark.parametrize("name", ["李雷", "प्रिया", "علی\u200cرضا", "Nguyễn Văn", "x_1", "42", "ş" * 24])
def test_any_script_is_kept_as_written(name):
    assert parse_name(name).name == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        "a",
        " a ",
        "a" * 25,
        "\u3164\u3164",
        "a\u200b",
        "<b>",
        "a/b",
        "a\x00b",
        "🙂🙂",
        "\u0301ab",
        "a" + "\u0301" * 9,
        "a\ud800",
    ],
)
def test_other_names_are_refused(name):
    with pytest.raises(InvalidInput) as refusal:
        parse_name(name)
    assert refusal.value.code == "invalid_name"


@settings(max_examples=400)
@given(st.text("abcçğıIİijöşüßẞАаВвЕеЁёЙйҢңӨөҮүΣσςΙιΫϋ _1", min_size=2, max_size=12))
def test_case_and_encoding_never_matter(name):
    for variant in (name.upper(), name.lower(), name.title(), unicodedata.normalize("NFD", name)):
        assert name_key(variant) == name_key(name)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Expert",
            "NORMAL BOT",
            "bot_2",
            "Uzman",
            "ЭКСПЕРТ",
            "Ехреrt",
            "normaI",
            "B0T",
            "Admin",
            "Adm1n 2",
            "AdminBot",
        ),
        *(
            "Yönetici",
            "YONETICI",
            "Salon yöneticisi",
            "Модератор",
            "Башкы администратор",
            "The Deste team",
            "Çay Ocağı",
        ),
        *("Deleted player", "Silinmiş oyuncu", "Өчүрүлгөн оюнчу", "Удалённый игрок", "Удаленный игрок"),
    ],
)
def test_a_name_that_reads_as_staff_a_bot_or_the_room_is_reserved(name):
    assert is_reserved(parse_name(name), "Çay ocağı")


@pytest.mark.parametrize(
    "name", ["Example bot", "Botan", "Moda", "Player 2", "Rıza Usta", "Ayşe Abla", "Badminton", "Игрок", "Host", "1234"]
)
def test_a_name_with_a_word_of_its_own_is_not(name):
    assert not is_reserved(parse_name(name), "Deste")
