"""Takes the shortest way to the player, and never steps on a trap."""

from game.dungeon.rules.ai.hunter import Hunter, approach
from game.dungeon.rules.ai.mind import AiContext
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.pathfinding.pursuit import pursuit


class SmartSkeleton(Hunter):
    def follows(self) -> bool:
        return True

    def act(self, me: Enemy, context: AiContext) -> None:
        graph, player = self._graph, (context.player.x, context.player.y)
        if graph.clear((me.x, me.y), player):
            self.route = [player]
        elif not self.route or context.turn_to_plan(me):
            route = pursuit(graph, context.known_position).route(me.at)
            self.route = route.points if route else approach(me, context, graph)
        context.travel(me, self.route)
