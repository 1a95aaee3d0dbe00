"""The options that a command has, and those that a wrapper passes."""

import re

from rnafate.cli.dispatch import command


def actions(name):
    return {option: action for action in command(name).parser()._actions for option in action.option_strings}


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]*", text))
