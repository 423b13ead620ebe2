"""Schemathesis sends good and bad requests to every route, and holds the answers to the schema."""

import os

import pytest
from hypothesis import HealthCheck, assume, given, settings
from serving import bearer

schemathesis = pytest.importorskip("schemathesis")

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("TRICKBIT_SCHEMA_EXAMPLES", 10))  # for each route and mode


@pytest.fixture(scope="module")
def schema(server):
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json")
    # A request of the right shape may still break a rule of the game.
    refused = ["401", "409", "413", "422"]
    schema.config.checks.positive_data_acceptance.expected_statuses = ["2XX", *refused]
    schema.config.checks.negative_data_rejection.expected_statuses = refused
    return schema


@pytest.fixture(scope="module")
def tokens(server):
    """Seats on turn in deal 2 of each game, and one whose stream ends at once."""
    api, seats = server.api, {}
    for game, rules in (("kozel", {"target": 100, "first_catch_loses": False}), ("duel", {})):
        table = api.table(game, rules=rules)
        while api.state(table[0])["view"]["number"] == 1:
            api.step(table)
        seats[game] = api.on_turn(table)[0]
    seats["over"] = api.table()[0]
    api.send(seats["over"], "resign", "a")
    return seats


def seats_for(path, tokens, api):
    if path == "/api/seat/stream":
        return [tokens["over"]]
    if path == "/api/seat/commands":
        return [api.on_turn(api.table("duel"))[0]]
    return [tokens["kozel"], tokens["duel"]] if path.startswith("/api/seat") else [None]


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_answers_conform(schema, tokens, server, mode):
    def exercise(operation):
        @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(generation_mode=mode))
        def send(case):
            if case.path == "/api/seat/stream" and isinstance(case.query, dict):
                assume("live" not in case.query)  # such a stream does not end with the match
            if mode is schemathesis.GenerationMode.NEGATIVE and "Authorization" not in case.headers:
                case.call_and_validate()  # its fault may be that alone, which a token would mend
                return
            for token in seats_for(case.path, tokens, server.api):
                case.call_and_validate(headers=token and bearer(token))

        send()

    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) == 14
    for operation in operations:
        if mode is schemathesis.GenerationMode.POSITIVE or operation.body or operation.query:
            exercise(operation)
