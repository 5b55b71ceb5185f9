"""One mission of a campaign at the prompt."""

from mission.terminal.prompt import Prompt
from mission.terminal.screen import Leave

ONWARD = ("", "next", "continue", "go")


class MissionPrompt(Prompt):
    """A mission's own prompt, which leads back to the campaign when the game is over."""

    goes_on = False

    def present(self) -> None:
        is_news = self.narrator.changed
        super().present()
        if is_news and self.game.result:
            self.screen.show("Enter goes on with the campaign.", "bold")

    def do(self, line: str) -> None:
        if self.game.result and line.lower() in ONWARD:
            self.goes_on = True
            raise Leave
        super().do(line)

    def _say_goodbye(self) -> None:
        if self.controller.session.save_error:
            self.goes_on = False
            super()._say_goodbye()
