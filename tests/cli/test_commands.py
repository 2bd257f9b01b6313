import csv
import io
import os
import pty
import subprocess
import sys

import polars as pl
import pytest

from tests.folders import PAY_TABLES, process


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["build", "red_dgo"], 'Did you mean "red_dog"?'),
        (["simulate", "red_dog_round"], 'Did you mean "red_dog_rounds"?'),
        (["build", "red_dog", "--variant", "decks_3"], "is not a variant of red_dog"),
        (["build", "--rounds", "0"], "not a whole number"),
        (["build", "--rounds", "1.5"], "not a whole number"),
        (["build", "--rounds", "nan"], "not a whole number"),
        (["build", "--seed", "-1"], "--seed"),
        (["build", "--workers", "0"], "--workers"),
        (["build", "--rules", "lost.toml"], "lost.toml: No such file"),
        (["build", "--out", f"{os.devnull}/out"], "Cannot write to"),
        (["tables"], "There is no dataset"),
        (["tables", "red_dog_summary"], "Run: cardodds build red_dog"),
        (["sql", "from raw.red_dog_rounds"], "Run: cardodds build red_dog"),
        (["sql", "selec 1"], "syntax error"),
        (["sql", ""], "empty"),
        (["sql"], "either a query or --file"),
        (["sql", "select 1", "--format", "xml"], "--format"),
        (["hand", "snap", "As"], "is not a game"),
        (["hand", "red-dog", "2"], "takes two cards"),
        (["hand", "red-dog", "2 9", "--seat", "1"], "--seat does not apply"),
        (["price", "in-between", "x.csv"], "has no pay table"),
        (["price", "red-dog", "x.csv", "--bet", "bonus"], "is not a Red Dog bet"),
        (["price", "red-dog", PAY_TABLES / "plain.csv", "--decks", "9"], "from 1 to 8"),
    ],
)
def test_bad_input_gets_a_message_and_exit_2(cardodds, tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    finished = cardodds(*arguments)
    assert (finished.code, finished.out) == (2, "")
    assert complaint in finished.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("query", "suggestion"),
    [
        ("from red_dog_sumary", '"red_dog_summary"'),
        ("select house_egde from red_dog_summary", '"house_edge"'),
        ("from red_dog_rounds", "raw.red_dog_rounds"),
        ("from raw.red_dog_round", '"raw.red_dog_rounds"'),
    ],
)
def test_a_mistyped_name_suggests_the_nearest(cardodds, built, query, suggestion):
    finished = cardodds("sql", query, "--out", built("red_dog"))
    assert finished.code == 2 and suggestion in finished.err


def test_tables_lists_tables_and_columns(rows, built):
    listed = {row["table"]: row for row in rows("tables", "red-dog", "--out", built("red_dog"))}
    assert listed["red_dog_summary"]["method"] == "exact"
    assert listed["red_dog_simulated"]["method"] == "simulated"
    columns = rows("tables", "red_dog_summary", "--out", built("red_dog"))
    assert [row["column"] for row in columns if row["key"]] == ["variant", "strategy"]


@pytest.mark.parametrize(
    ("style", "printed"),
    [
        ("table", "  n  text  yes\n---  ----  ----\n1.5  =a|b  true\n"),
        ("markdown", "|   n | text  | yes  |\n| --- | ----- | ---- |\n| 1.5 | =a\\|b | true |\n"),
        ("csv", "n,text,yes\n1.5,'=a|b,true\n"),
        ("json", '[\n{"n": 1.5, "text": "=a|b", "yes": true}\n]\n'),
    ],
)
def test_each_format(cardodds, style, printed):
    query = "select 1.5 as n, '=a|b' as text, true as yes"
    assert cardodds("sql", query, "--format", style).out == printed


def test_a_long_result_loses_no_row(cardodds):
    printed = cardodds("sql", "from range(25000)", "--format", "csv").out
    assert [row["range"] for row in csv.DictReader(io.StringIO(printed))] == list(
        map(str, range(25000))
    )


def test_an_endless_result_streams_and_stops_with_its_reader():
    line = [sys.executable, "-m", "pipeline", "sql", "from range(1000000000000)", "--format", "csv"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        assert running.stdout.readline() == b"range\n"
        running.stdout.close()
        assert running.stderr.read() == b""


def test_a_query_file_can_be_saved_as_parquet_with_every_digit(cardodds, tmp_path):
    query, result = tmp_path / "query.sql", tmp_path / "result.parquet"
    script = "create table t as select 9007199254740993 as n;\r\nselect sum(n) as n from t; -- done"
    query.write_text(script, "utf-16")
    assert cardodds("sql", "--file", query, "--output", result).code == 0
    assert pl.read_parquet(result).item() == 9007199254740993
    assert "already exists" in cardodds("sql", "select 1", "--output", result).err


def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not(tmp_path):
    arguments = ["enumerate", "red_dog", "--force", "--out", str(tmp_path)]
    assert "\x1b" not in process(*arguments).stderr
    screen, terminal = pty.openpty()
    line = [sys.executable, "-m", "pipeline", *arguments]
    subprocess.run(line, stderr=terminal, env=os.environ | {"TERM": "xterm"}, check=True)
    assert "100%" in os.read(screen, 100_000).decode()


@pytest.mark.parametrize("arguments", [["--help"], ["tables"], ["status", "red_dog"]])
def test_light_commands_import_no_heavy_library(built, arguments):
    heavy = "{'duckdb', 'numba', 'numpy', 'polars'}"
    prelude = f"import atexit, sys; atexit.register(lambda: print({heavy} & sys.modules.keys()))"
    assert process(*arguments, "--out", built("red_dog"), prelude=prelude).stdout.endswith(
        "set()\n"
    )
