"""Places to start from, since chance alone would seldom get as far as a win."""

from functools import partial

from game.core.words import tr
from game.dungeon.analysis.challenges.attempt import Medals
from game.dungeon.analysis.stranding import Stranded
from game.dungeon.progress.campaign_progress import CampaignProgress
from game.dungeon.progress.earlier_records import EarlierRecord
from game.dungeon.replay.files import read_replay
from game.dungeon.rules.world import World
from game.level.campaign.loading import load_campaign
from game.level.manifest import Manifest
from game.storage.paths import bundled
from game.tiled.writer import write_map
from game.trivia.setup import Setup
from game.ui.dungeon.play.screen import Mode
from game.ui.dungeon.play.send_runs import SendRunsScreen
from game.ui.dungeon.play.story import speech
from game.ui.dungeon.screens.campaign_picker import CampaignPicker, FolderScreen
from game.ui.dungeon.screens.earlier_records import EarlierRecordsScreen
from game.ui.dungeon.screens.ending import EndingScreen, Haul
from game.ui.dungeon.screens.endless import EndlessLobby, EndlessRun
from game.ui.dungeon.screens.lobbies import CampaignLobby
from game.ui.dungeon.screens.replay import ReplayScreen
from game.ui.dungeon.screens.runs import CampaignRun, HintedRun
from game.ui.labyrinth.setup import SetupScreen
from game.ui.settings.keys import ButtonsScreen, KeysScreen
from game.ui.settings.screen import SettingsScreen
from game.ui.shell.title import TitleScreen
from game.ui.shell.web_title import PageActions, ProgressScreen, WebTitleScreen
from game.ui.trivia.lobby import LobbyScreen
from tests.editor.own_campaign import LIME, square, woods
from tests.labyrinth.walks import win_the_prize
from tests.storage.test_released_formats import SAMPLES
from tests.support.rooms import cell, grid, save, valid
from tests.support.runs import Friend

CRAMPED = {
    0: grid("P B 1", rest="W", C3="F", B3=1, D3="K"),
    1: grid("0 . B 2", rest="W", C3="K2", D3=2),
}
NO_PAGE = PageActions(*[lambda: None] * 3)
DIALOGS = ("Ctrl+O", "Ctrl+T", "F2", "F1", "F10", "Ctrl+Delete", "Ctrl+Shift+S", "Shift+D")
PROMPTS = ("Shift+F2", "Enter", "Ctrl+Shift+N")
OWN_DIALOGS = ("Shift+N", "Shift+N Enter", "Ctrl+Up Ctrl+Up Shift+N Enter", "G", "F5")
RUNS_VIEWS = ("Esc", "Tab", "Shift+G", "Ctrl+Shift+U")

_EARLIER = [EarlierRecord(n, "easy", 2, 99 * n, medals=Medals(True)) for n in range(30)]


class Scenes:
    def __init__(self, user, dice, folder):
        self._user, self._dice, self._folder = user, dice, folder
        rooms = {n: level.room for n, level in load_campaign(bundled("levels")).levels.items()}
        self._rooms = {n: rooms[n] for n in dice.sample(sorted(rooms), 5)} | {0: rooms[0]}
        self._cramped = save(folder / "cramped", CRAMPED)
        self._title = TitleScreen(self._cramped)
        write_map(valid(3), folder / "room.tmx")
        (folder / "junk.csv").write_bytes(b"\xff\xfe;;\n1,2")
        (folder / "lime.png").write_bytes(square(LIME))
        names = ("cramped", "room.tmx", "junk.csv", "gone", "lime.png")
        self.droppable = [folder / name for name in names]
        self.droppable.append(self._friend().send(folder / "friend.runs", "{x}", "日本 " * 99))

    def all(self):
        home, seed = self._title.show, self._dice.randrange(1000)
        return [
            home,
            self._editor,
            lambda: self._campaign(self._cramped),
            self._empty_editor,
            lambda: self._editor().playtest(),
            self._maze,
            self._editor,
            lambda: self._quiz(seed),
            lambda: self._campaign(bundled("levels")),
            self._editor,
            lambda: EndlessRun(seed, "classic", home).show(),
            lambda: ReplayScreen(read_replay(SAMPLES / "proof-1.replay"), "Infame", home).show(),
            lambda: KeysScreen(home).show(),
            lambda: EarlierRecordsScreen(_EARLIER, Manifest(), home).show(),
            lambda: CampaignPicker(self._folder, home).show(),
            lambda: EndlessLobby(home).show(),
            self._chooser,
            lambda: self._chooser() or self._user.press("Enter"),
            lambda: EndingScreen(load_campaign(self._cramped), "", Haul(1, 1, True), home).show(),
            self._spoilt_quiz,
            lambda: self._quiz(seed) or self._user.press("Esc", "Down", "Enter"),
            lambda: self._doom(EndlessRun(seed, "classic", home)),
            lambda: self._doom(self._campaign(self._cramped)),
            lambda: self._campaign(self._cramped).switch(Mode.WON),
            self._king,
            self._stuck,
            self._shown,
            self._stranded,
            self._stuck_and_dead,
            self._talking,
            lambda: ButtonsScreen(home).show(),
            lambda: SettingsScreen(home).show(),
            lambda: CampaignLobby(bundled("levels"), home, home).show(),
            lambda: FolderScreen(home, home).show(),
            self._maze_won,
            lambda: SetupScreen(home, seed=seed).show(),
            lambda: self._quiz_lobby(seed) or self._user.click(tr("Scores")),
            lambda: self._maze_won() or self._user.click(tr("Ranking")),
            lambda: WebTitleScreen(self._cramped, NO_PAGE).show(),
            lambda: ProgressScreen(NO_PAGE, home).show(),
            lambda: SendRunsScreen(self._friend().log, home).show(),
            *(partial(self._editor_with_runs, keys) for keys in RUNS_VIEWS),
            *(partial(self._editor_after, keys) for keys in DIALOGS + PROMPTS),
            partial(self._editor_after, "Ctrl+Shift+S P"),
            *(partial(self._own_content, keys) for keys in OWN_DIALOGS),
        ]

    def _fresh_folder(self):
        return self._folder / f"rooms {self._dice.randrange(10**9)}"

    def _editor(self):
        folder = save(self._fresh_folder(), self._rooms)
        (folder / "level_90.csv").write_text("W,W\nnonsense")
        return self._user.edit(folder)

    def _editor_after(self, keys):
        self._editor()
        self._user.press(*keys.split())

    def _own_content(self, keys):
        self._user.edit(woods(self._fresh_folder())).session.cursor = cell("D7")
        self._user.press(*keys.split())

    def _friend(self):
        return Friend(self._folder / ".friend", self._cramped).play("down:9 wait", "wait:30")

    def _editor_with_runs(self, keys):
        runs = self._user.edit(save(self._fresh_folder(), CRAMPED)).analysis.runs
        runs.add([self._folder / "friend.runs"])
        while runs.busy:
            self._user.screen.analysis.advance(0)
        self._user.press(keys)

    def _empty_editor(self):
        self._user.edit(self._fresh_folder())

    def _campaign(self, folder):
        window, campaign = self._user.window, load_campaign(folder)
        progress = CampaignProgress(folder, World(campaign, 1, "classic"), window.notify)
        run = CampaignRun(progress, self._title.show)
        run.show()
        return run

    def _chooser(self):
        self._title.show()
        self._user.click(tr("Rooms and medals"))

    def _doom(self, run):
        run.show()
        run.briefing, run.waiting = None, False
        player = run.world.player
        player.health, player.burn, player.dose = 1, 9, 1
        self._user.wait(0.1)

    def _quiz_lobby(self, seed):
        self._user.window.change_settings(nickname="Zoë")
        LobbyScreen(self._title.show, Setup(seed=seed)).show()

    def _quiz(self, seed):
        self._quiz_lobby(seed)
        self._user.press("Enter", "Enter")

    def _maze(self):
        self._user.window.change_settings(nickname="Zoë")
        setup = SetupScreen(self._title.show, "linda", "small", self._dice.randrange(1000))
        setup.show()
        setup.start()

    def _maze_won(self):
        self._maze()

        def tap(run, way):
            self._user.push(way)  # The keys may have been rebound.
            self._user.wait(1 / 60)
            while run.move:
                self._user.wait(1 / 60)

        win_the_prize(self._user.screen.run, tap)
        self._user.wait(2)

    def _king(self):
        campaign = load_campaign(bundled("levels"))
        HintedRun(World(campaign, 1, "easy", campaign.final), self._title.show).show()

    def _stuck(self):
        self._user.window.change_settings(speed=70)
        run = self._campaign(self._cramped)
        run.struggle.is_stuck, run.story = True, None
        run.set_paused(True)
        self._user.click(tr("Get a nudge"))

    def _shown(self):
        self._stuck()
        self._user.wait(3)
        self._user.click(tr("Show me"))

    def _stranded(self):
        locked = {0: grid("P LOCK B 1", rest="W", B3=1, D5="K")}
        run = self._campaign(save(self._fresh_folder(), locked))
        run.struggle.stranded = Stranded.FROM_THE_START

    def _stuck_and_dead(self):
        self._doom(run := self._campaign(self._cramped))
        run.struggle.is_stuck = True
        self._user.wait(1.5)
        self._user.click(tr("Get a nudge"))

    def _talking(self):
        run = self._campaign(woods(self._fresh_folder()))
        run.tell(speech(run.world, "GRAN"))

    def _spoilt_quiz(self):
        scores = self._folder / "junk.csv"
        LobbyScreen(self._title.show, Setup(None, scores, 1)).show()
        self._user.click(tr("Scores"))
