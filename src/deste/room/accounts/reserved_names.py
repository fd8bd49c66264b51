"""Names that read as the staff, a bot or the room itself, in any of the room's languages."""

import re
import unicodedata

from deste.room.accounts.names import name_key
from deste.store.players import Name

_RESERVED = """
admin admins administrator administration moderator moderators mod staff support official system server deste room
deleted bot robot computer random easy normal expert
yönetici yöneticisi yönetim yönetimi moderatör moderatörü yetkili yetkilisi görevli görevlisi destek resmi sistem sunucu
salon silinmiş silinen botu bilgisayar rastgele kolay orta usta uzman
админ администратор администрация модератор модер персонал поддержка поддержки техподдержка официальный система сервер
десте клуб клуба удалённый удалён бот робот компьютер случайный лёгкий обычный средний эксперт
администратору модератору башкаруучу башкаруу колдоо расмий клубдун өчүрүлгөн
кокустук жеңил оңой орто орточо туш келди кадимки чебер устат
"""
#: Harmless alone, as in "Player 2", but they do not make a reserved word harmless, as in "Deleted player".
_FILLERS = """
the of player user account team site card head chief main super owner host
oyuncu kullanıcı hesap ekip ekibi baş sahibi
игрок пользователь аккаунт команда служба главный сайта владелец
оюнчу колдонуучу кызматы башкы ээси
"""
_WRITTEN_AS = {"i": "[il1]", "l": "[il1]", "o": "[o0]", "e": "[e3]", "a": "[a4]", "s": "[s5]"}
_BETWEEN = r"[\d_ ]*"


def _without_marks(text: str) -> str:
    return "".join(character for character in name_key(text) if not unicodedata.combining(character))


def _any_of(words: str) -> str:
    """The words, also without their dots and hooks, or with digits for letters."""
    spelt = ("".join(_WRITTEN_AS.get(letter, letter) for letter in _without_marks(word)) for word in words.split())
    return f"(?:{'|'.join(spelt)}){_BETWEEN}"


# Not compiled here: few starts of a server need it at once.
_READS_AS_RESERVED = f"{_BETWEEN}(?:{_any_of(_FILLERS)})*{_any_of(_RESERVED)}(?:{_any_of(_RESERVED + _FILLERS)})*"


def is_reserved(name: Name, room_name: str) -> bool:
    """Whether it is the room's own name, or made wholly of such words, as "Expert", "the admin" or "DesteBot_2" are."""
    spellings = {_without_marks(name.name), _without_marks(name.look_key)}
    return _without_marks(room_name) in spellings or any(re.fullmatch(_READS_AS_RESERVED, text) for text in spellings)
