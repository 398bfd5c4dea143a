import socket

import pytest

from semgraph.errors import SemgraphError
from semgraph.server.configuration import free_ports, memory_for


@pytest.mark.parametrize(
    ("machine", "expected"), [(64_000, (857, 342, 6000)), (1750, (500, 200, 700)), (512, (182, 73, 204))]
)
def test_memory_shrinks_with_the_machine(machine, expected, monkeypatch):
    monkeypatch.delenv("SEMGRAPH_SERVER_MB", raising=False)
    assert memory_for(machine) == expected


def test_the_user_can_give_the_server_more_memory(monkeypatch):
    monkeypatch.setenv("SEMGRAPH_SERVER_MB", "7000")
    assert memory_for(16_000) == (5000, 2000, 5000)


@pytest.mark.parametrize("chosen", ["2g", "-1", "10", "16000"])
def test_memory_that_cannot_work_is_refused(chosen, monkeypatch):
    monkeypatch.setenv("SEMGRAPH_SERVER_MB", chosen)
    with pytest.raises(SemgraphError, match="number of megabytes"):
        memory_for(16_000)


def test_ports_are_kept_while_they_are_free():
    ports = free_ports({})
    assert free_ports(ports._asdict()) == ports
    with socket.create_server(("127.0.0.1", ports.bolt)):
        chosen = free_ports(ports._asdict())
    assert chosen.http == ports.http
    assert chosen.bolt not in ports


@pytest.mark.parametrize("previous", [{"bolt": "x", "http": 99_999}, {"bolt": 47_687, "http": 47_687}])
def test_a_damaged_record_of_ports_gives_two_usable_ones(previous):
    ports = free_ports(previous)
    assert ports.bolt != ports.http
    assert all(0 < port < 65_536 for port in ports)
