"""Our games wrapped for OpenSpiel, so that its searches can play them."""

from random import Random

import pyspiel

from gamecore import CHANCE
from gamecore.analysis.question import measures
from gamecore.game import has_secrets, legal
from gamecore.view import view_of

Type = pyspiel.GameType


class SpielGame(pyspiel.Game):
    """Two-player results are +1, 0 or -1. At a larger table they are shares of the win."""

    def __init__(self, rules):
        self.rules, self.numbers, self.moves = rules, {}, []
        information = (
            Type.Information.IMPERFECT_INFORMATION
            if has_secrets(rules)
            else Type.Information.PERFECT_INFORMATION
        )
        kind = Type(
            short_name=rules.name,
            long_name=rules.title,
            dynamics=Type.Dynamics.SEQUENTIAL,
            chance_mode=Type.ChanceMode.EXPLICIT_STOCHASTIC,
            information=information,
            utility=Type.Utility.ZERO_SUM,
            reward_model=Type.RewardModel.TERMINAL,
            max_num_players=rules.players,
            min_num_players=rules.players,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=False,
            provides_observation_tensor=False,
            parameter_specification={},
        )
        sizes = {
            "num_distinct_actions": 10**6,
            "max_chance_outcomes": 10**6,
            "max_game_length": 5000,
        }
        info = pyspiel.GameInfo(
            num_players=rules.players,
            min_utility=-1,
            max_utility=rules.players - 1,
            utility_sum=0,
            **sizes,
        )
        super().__init__(kind, info, {})

    def number(self, move):
        """OpenSpiel's actions are numbers, given out here as moves are first met."""
        if move not in self.numbers:
            self.numbers[move] = len(self.moves)
            self.moves.append(move)
        return self.numbers[move]

    def new_initial_state(self):
        return SpielState(self, self.rules.initial())


class Shared:
    """OpenSpiel clones a state by deep copy, which an immutable value does not need."""

    def __init__(self, value):
        self.value = value

    def __deepcopy__(self, _):
        return self


class SpielState(pyspiel.State):
    def __init__(self, game, state):
        super().__init__(game)
        self.owner, self.held = Shared(game), Shared(state)

    def current_player(self):
        player = self.owner.value.rules.player(self.held.value)
        return {None: pyspiel.PlayerId.TERMINAL, CHANCE: pyspiel.PlayerId.CHANCE}.get(
            player, player
        )

    def _legal_actions(self, player):
        game = self.owner.value
        return sorted(map(game.number, legal(game.rules, self.held.value)))

    def chance_outcomes(self):
        game = self.owner.value
        weights = game.rules.outcomes(self.held.value)
        total = sum(weights.values())
        return [(game.number(outcome), weight / total) for outcome, weight in weights.items()]

    def _apply_action(self, action):
        game = self.owner.value
        self.held = Shared(game.rules.apply(self.held.value, game.moves[action]))

    def _action_to_string(self, player, action):
        return self.owner.value.moves[action]

    def is_terminal(self):
        return self.owner.value.rules.player(self.held.value) is None

    def returns(self):
        rules = self.owner.value.rules
        if not self.is_terminal():
            return [0.0] * rules.players
        return [float(rules.players * win - 1) for win in measures(rules, self.held.value)[2::3]]

    def information_state_string(self, player=None):
        seat = self.current_player() if player is None else player
        return repr(self.owner.value.rules.observe(self.held.value, seat))

    def resampled(self, seat, rng: Random):
        game = self.owner.value
        return SpielState(game, game.rules.sample(view_of(game.rules, self.held.value, seat), rng))
