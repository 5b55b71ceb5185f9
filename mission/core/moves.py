"""Moves: small frozen values with a text form."""

from typing import ClassVar

from msgspec import Struct, structs

from cards.names import slug


class Move(Struct, frozen=True):
    """A move's text is its verb, then a word for each field. A true flag gives its name; an empty field is left out."""

    verb: ClassVar[str]

    def __str__(self) -> str:
        words = [self.verb]
        for name, value in zip(self.__struct_fields__, structs.astuple(self), strict=True):
            if value is True:
                words.append(name)
            elif isinstance(value, str):
                words.append(slug(value))
            elif value is not None and value is not False:
                words.append(str(value))
        return " ".join(word for word in words if word)


class Begin(Move, frozen=True):
    """Every game's first move. Set-up asks questions too, so it is played and saved like any other."""

    verb = "begin"


class Pass(Move, frozen=True):
    """Decline a reaction. The prompt's `pass all` plays it wherever it is listed, until the turn ends."""

    verb = "pass"
