"""The time of every command and of every method of a store, cold and warm, on any corpus.

python benchmarks/doors.py bbc.jsonl.gz --store bench.semgraph
python benchmarks/doors.py bbc.jsonl.gz --store bench.semgraph --only export cluster --other OLD/bin/python old.semgraph

The file fills a collection of its own name, which stays in the store for the next run. A command is cold when the
server has not run it yet, and a method when its process has not. Run it on an idle Linux or macOS machine.
"""

import argparse
import json
import shlex
import statistics
import sys
import tempfile
from contextlib import chdir
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil
import typer
from timing import WITHOUT_PYTHONPATH, cpu_clock, medians, process, read_texts, report, report_heading

import semgraph
from semgraph.cli import app

TEXT, QUESTION = "The bank raised its interest rate on Tuesday.", "Why did the price of food rise?"

# Each tuple runs in order, and leaves the store as it was. A command gets --store and --collection if it takes them.
COMMANDS = [
    ("search dog.n.01",),
    ("search person.n.01",),
    ("search food",),
    ("search text:price",),
    ("search name:London",),
    ("retrieve {question}",),
    ("count dog.n.01",),
    ("count food music --by label",),
    ("senses bank",),
    ("senses --untagged",),
    ("show {id}",),
    ("explain {id}",),
    ("similar {id}",),
    ("similar --text {text}",),
    ("classify --text {text}",),
    ("concepts",),
    ("concepts --under animal.n.01",),
    ("names",),
    ("cluster",),
    ("query overview",),
    ("browse --no-open",),
    ("plot map --out map.png --overwrite",),
    ("export all.jsonl --overwrite",),
    ("export all.csv --overwrite",),
    ("annotate --text {text}",),
    ("compare dog.n.01 cat.n.01",),
    ("features sample.jsonl",),
    ("spaces",),
    ("status",),
    ("migrate",),
    ("mcp",),
    ("ingest sample.jsonl --collection scratch", "remove --everything --yes --collection scratch"),
    (
        "topic add meals food",
        "topic list",
        "topic show meals",
        "topic suggest meals",
        "topic next meals",
        "topic mark meals --yes {id}",
        "topic marks meals",
        "topic review meals",
        "topic undo meals {id}",
        "topic export topics.csv --overwrite",
        "topic import topics.csv",
        "topic remove meals --yes",
    ),
]
SLOW_COMMANDS = [
    ("demo --store copy",),
    ("stop", "start"),
    ("backup store.backup", "restore store.backup --store copy --overwrite", "drop-store --yes --store copy"),
    (
        "train synset2vec sample.jsonl --out senses.bin --min-count 1 --overwrite",
        "load-vectors senses.bin --space trial",
        "drop-vectors trial",
    ),
    ("evaluate classify {file}",),
    ("evaluate cluster {file}",),
    *((f"evaluate {kind} {{{kind}}}",) for kind in ("senses", "similarity", "topics", "retrieval")),
]
METHODS = [
    ("store.search('dog.n.01')",),
    ("store.search('person.n.01')",),
    ("store.search('food')",),
    ("store.search('text:price')",),
    ("store.search('name:London')",),
    ("store.retrieve(question)",),
    ("store.embed(text)",),
    ("store.count('dog.n.01')",),
    ("store.count('food', 'music', by='label')",),
    ("store.senses('bank')",),
    ("store.synset('dog.n.01')",),
    ("store.untagged()",),
    ("store.show(id)",),
    ("store.summary(id)",),
    ("store.explain(id)",),
    ("store.similar(id)",),
    ("store.similar(text=text)",),
    ("store.classify(text=text)",),
    ("store.concepts()",),
    ("store.concepts(under='animal.n.01')",),
    ("store.names()",),
    ("store.cluster()",),
    ("store.query('overview')",),
    ("store.browse(open=False)",),
    ("store.to_networkx('animal.n.01')",),
    ("store.plot('concepts')",),
    ("store.export('all.jsonl', overwrite=True)",),
    ("store.documents()", "store.collections()", "store.sources()", "store.fields()", "store.spaces()"),
    ("store.preview('sample.jsonl')",),
    ("store.correct('mouse', 'mouse.n.04')", "store.uncorrect('mouse')"),
    ("store.status()", "store.password()", "store.migrate()", "store.close()"),
    (
        "store.ingest('sample.jsonl', collection='scratch')",
        "store.remove(store.documents(collection='scratch')[0].id, collection='scratch')",
        "store.remove(everything=True, collection='scratch')",
    ),
    (
        "topic = store.topics.add('meals', 'food')",
        "topic = store.topics.get('meals')",
        "store.topics.list()",
        "store.topics.show('meals')",
        "topic.suggest()",
        "topic.next()",
        "topic.mark(marks)",
        "topic.marks()",
        "topic.undo(id)",
        "topic.replace_term('food', 'food.n.01')",
        "store.topics.export('topics.csv', overwrite=True)",
        "store.topics.import_('topics.csv')",
        "store.topics.remove('meals', yes=True)",
    ),
]
SLOW_METHODS = [
    ("semgraph.open('copy').demo()",),
    ("store.stop()", "store.start()"),
    (
        "store.backup('store.backup')",
        "semgraph.open('copy').restore('store.backup', overwrite=True)",
        "semgraph.open('copy').drop_store(yes=True)",
    ),
    (
        "semgraph.train('synset2vec', 'sample.jsonl', 'senses.bin', min_count=1, overwrite=True)",
        "store.load_vectors('senses.bin', 'trial')",
        "store.drop_vectors('trial')",
    ),
]
TIMED_ELSEWHERE = {"app"}  # by pages.py

METHOD_TIMER = """
import json, sys, time, semgraph
globals().update(json.loads(sys.argv[1]))
store = semgraph.open(folder, collection=collection)
for statement in statements * rounds:
    start = time.perf_counter(), time.process_time()
    exec(statement)
    print(time.perf_counter() - start[0], time.process_time() - start[1])
"""
BARE_DRIVER = """
import os, neo4j
with neo4j.GraphDatabase.driver(os.environ["URI"], auth=("neo4j", os.environ["PASSWORD"])) as driver:
    driver.execute_query("RETURN 1")
"""


def commands_by_name(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands_by_name(command, f"{name} ")
        else:
            yield prefix + name, command


KNOWN_COMMANDS = dict(commands_by_name(typer.main.get_command(app)))


def name_of(line):
    return next(name for name in KNOWN_COMMANDS if f"{line} ".startswith(f"{name} "))


def untimed():
    """The commands and methods that have no row."""
    timed = {name_of(line) for lines in COMMANDS + SLOW_COMMANDS for line in lines} | TIMED_ELSEWHERE
    statements = " ".join(line for lines in METHODS + SLOW_METHODS for line in lines)
    owners = {"": semgraph.Store, "topics": semgraph.Topics, "topic": semgraph.Topic}
    return sorted(KNOWN_COMMANDS.keys() - timed) + [
        f"{owner.__name__}.{name}"
        for variable, owner in owners.items()
        for name in dir(owner)
        if name[0] != "_" and callable(getattr(owner, name)) and f"{variable}.{name}(" not in statements
    ]


@dataclass
class Checkout:
    """A version of semgraph with its store. The current folder takes what it writes."""

    python: str
    store: str
    collection: str
    values: dict
    env: dict | None = None
    in_cpu_time: bool = False

    def run(self, *arguments):
        """The seconds that a process takes, its peak memory, and what it prints."""
        with tempfile.TemporaryFile() as out:
            before = self.server_seconds()
            usage = process(*arguments, python=self.python, env=self.env, stdout=out)
            cpu_seconds = usage.cpu_seconds + max(self.server_seconds() - before, 0)
            out.seek(0)
            return cpu_seconds if self.in_cpu_time else usage.seconds, usage.megabytes, out.read()

    def server_seconds(self):
        addresses = (semgraph.open(folder).location.server.running() for folder in (self.store, "copy"))
        return sum(sum(psutil.Process(address.pid).cpu_times()[:2]) for address in addresses if address)

    def command(self, line):
        words = [word.format(**self.values) for word in shlex.split(line)]
        options = {option for parameter in KNOWN_COMMANDS[name_of(line)].params for option in parameter.opts}
        for option, value in {"--store": self.store, "--collection": self.collection}.items():
            if option in options and option not in words:
                words += [option, value]
        return self.run("-m", "semgraph", *words)

    def commands(self, lines):
        return [self.command(line) for line in lines]

    def methods(self, statements, rounds):
        """For each round, each statement's seconds and the process's peak memory."""
        given = {"folder": self.store, "collection": self.collection, "statements": statements, "rounds": rounds}
        _, megabytes, out = self.run("-c", METHOD_TIMER, json.dumps(self.values | given))
        times = iter(float(line.split()[self.in_cpu_time]) for line in out.splitlines())
        return [[(next(times), megabytes, None) for _ in statements] for _ in range(rounds)]

    def fill(self, file, restart):
        """Ingest the file, unless its collection is there."""
        if not unless_failing(self.command, "search dog.n.01"):
            self.command(f"ingest {shlex.quote(file)}")
        if restart:
            self.commands(["stop", "search cat.n.01"])


def unless_failing(work, *arguments):
    """Another version may lack a command, an option or a method."""
    try:
        return work(*arguments)
    except SystemExit:
        return None


def print_rows(lines, ours, theirs):
    """`ours` and `theirs` have a list for each round, with what each line took."""
    for at, line in enumerate(lines):
        (cold, *warm), megabytes, printed = zip(*(each[at] for each in ours), strict=True)
        warm = statistics.median(warm or [cold])
        row = f"{line[:51]:52}{cold:8.3f}{warm:8.3f}{max(megabytes):6.0f}"
        if theirs and all(theirs):
            (cold, *later), _, other = zip(*(each[at] for each in theirs), strict=True)
            later = statistics.median(later or [cold])
            row += (
                f"{cold:10.3f}{later:8.3f}{warm / later:7.2f}{'' if other[-1] == printed[-1] else '  prints otherwise'}"
            )
        print(row, flush=True)


def time_commands(ours, other, lines, rounds):
    turns = [(ours.commands(lines), other and unless_failing(other.commands, lines)) for _ in range(rounds)]
    print_rows(lines, *zip(*turns, strict=True))


def time_methods(ours, other, lines, rounds):
    print_rows(lines, ours.methods(lines, rounds), other and unless_failing(other.methods, lines, rounds))


def time_each(timer, sequences, rounds):
    """A corpus may not suit a row, as one with no labels does not suit `classify`."""
    for lines in sequences:
        try:
            timer(lines, rounds)
        except KeyError as missing:
            print(f"{lines[0]:52}needs --sets {missing.args[0]}=PATH", flush=True)
        except SystemExit as failure:
            print(f"{lines[0]:52}failed: {str(failure).strip().splitlines()[-1]}", flush=True)


def time_starts(ours, rounds):
    """Commands that do little, so that it is their start that counts."""
    with semgraph.open(ours.store) as store:
        login = WITHOUT_PYTHONPATH | {"URI": store.status().uri, "PASSWORD": store.password()}
    aims = {"search dog": 2, "annotate --text {text}": 1.5, "similar --text {text}": 1.5, "retrieve {question}": 1.5}
    bare, search, *others = medians(
        partial(process, "-c", BARE_DRIVER, env=login),
        *(partial(ours.command, line) for line in ["search dog.n.01", *aims]),
        rounds=rounds,
        **{"clock": cpu_clock} if ours.in_cpu_time else {},
    )
    report_heading()
    report("search dog.n.01 / a bare driver", search, bare, search / bare, "time <= 1.5")
    for (line, aim), seconds in zip(aims.items(), others, strict=True):
        report(f"{line} / search dog.n.01", seconds, search, seconds / search, f"time <= {aim}")


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--store", type=Path, required=True, help="a local store's folder, made if need be")
    parser.add_argument("--collection", help="one that is in the store already is used as it is")
    parts = ["commands", "methods", "starts"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--only", nargs="+", default=[""], help="the rows that have one of these in them")
    parser.add_argument("--slow", action="store_true", help="add, once each, what copies a store, fits or evaluates")
    parser.add_argument("--sets", nargs="+", default=[], metavar="KIND=PATH", help="what `evaluate KIND` reads")
    parser.add_argument("--other", nargs=2, type=Path, metavar=("PYTHON", "STORE"), help="a version to compare with")
    parser.add_argument("--no-restart", dest="restart", action="store_false", help="leave a running server warm")
    parser.add_argument("--rounds", type=int, default=2, help="of warm runs")
    parser.add_argument(
        "--cpu", action="store_true", help="processor time, for a busy machine; a command's has the server's"
    )
    return parser.parse_args()


def main():
    arguments = parse_arguments()
    if missing := untimed():
        print(f"These have no row yet: {', '.join(missing)}", file=sys.stderr)
    file, collection = str(arguments.file.absolute()), arguments.collection or arguments.file.name.partition(".")[0]
    values = {kind: str(Path(path).absolute()) for kind, _, path in (each.partition("=") for each in arguments.sets)}
    values |= {"file": file, "text": TEXT, "question": QUESTION}
    checkout = partial(Checkout, collection=collection, values=values, in_cpu_time=arguments.cpu)
    ours = checkout(sys.executable, str(arguments.store.absolute()))
    other = arguments.other and checkout(*(str(path.absolute()) for path in arguments.other), env=WITHOUT_PYTHONPATH)

    def chosen(sequences):
        return [lines for lines in sequences if any(word in line for word in arguments.only for line in lines)]

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("sample.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in read_texts([file], 50)))
        for each in filter(None, [ours, other]):
            each.fill(file, arguments.restart)
        values["id"] = json.loads(ours.command("search food.n.01 --json")[2].splitlines()[0])["id"]
        values["marks"] = {values["id"]: True}
        print(
            f"{'seconds':52}{'cold':>8}{'warm':>8}{'MB':>6}"
            + (f"{'other':>10}{'warm':>8}{'ratio':>7}" if other else "")
        )
        for part, timer, usual, slow in [
            ("commands", time_commands, COMMANDS, SLOW_COMMANDS),
            ("methods", time_methods, METHODS, SLOW_METHODS),
        ]:
            if part in arguments.parts:
                time_each(partial(timer, ours, other), chosen(usual), 1 + arguments.rounds)
                time_each(partial(timer, ours, other), chosen(slow) if arguments.slow else [], 1)
        if "starts" in arguments.parts and chosen([["starts"]]):
            time_starts(ours, 3 * arguments.rounds + 1)
        semgraph.open("copy").stop()


if __name__ == "__main__":
    main()
