import json

from semgraph.views.json_lines import json_line


def test_what_a_terminal_would_obey_is_escaped_and_reads_back():
    row = {"text": "é \x1b \x9b \u2028 \u202e \u2066"}
    assert json_line(row) == r'{"text":"é \u001b \u009b \u2028 \u202e \u2066"}'
    assert json.loads(json_line(row)) == row
