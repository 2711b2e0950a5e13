"""K3: takes the shortest way to the player, and never steps on a trap."""

from game.dungeon.bodies import Enemy
from game.dungeon.floorplan import Floorplan
from game.dungeon.minds.hunter import Hunter, draw_near
from game.dungeon.minds.mind import Scene
from game.dungeon.routes.pursuit import pursuit


class SmartSkeleton(Hunter):
    def study(self, plan: Floorplan, share: float) -> None:
        plan.clean.survey(share)

    def act(self, me: Enemy, scene: Scene) -> None:
        ground = scene.plan.clean
        player = (scene.player.x, scene.player.y)
        if ground.clear((me.x, me.y), player):
            self.route = [player]
        elif not self.route or scene.turn_to_plan(me):
            route = pursuit(ground, scene.scent).route(me.at)
            self.route = route.points if route else draw_near(me, scene, ground)
        scene.travel(me, self.route)
