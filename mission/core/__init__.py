"""The classes that every module builds its game on."""
