from fractions import Fraction

import dask.dataframe
import duckdb
import pandas
import polars
import pytest
from distributed import Client

from bayes_sym import P, Problem, Variable, events
from bayes_sym.language import InputError
from bayes_sym.reading.tables import frames
from bayes_sym.reading.tables.records import survey

RECORDS = {
    "Weather": ["rain", "rain", "sun", "sun", "sun", None, "wind", "NA"],
    "ran": [True, False, True, True, False, True, True, True],
    "km": [3.0, 0.0, 5.0, None, 0.0, 0.1, 10.5, 3.0],
    "steps": [1, 2, 3, 4, 5, 6, 7, 8],
    "late": ["x", None, None, "x", "", None, "x", None],
}
WEATHER = {"天气": ["下雨", "刮风", "晴天"], "天数": [20, 30, 50], "跑步": [4, 27, 30]}


@pytest.fixture(scope="module")
def cluster():
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as client:
        yield client


@pytest.fixture(params=["pandas", "polars", "polars-lazy", "duckdb", pytest.param("dask", marks=pytest.mark.long)])
def frame_of(request):
    if request.param == "dask":
        request.getfixturevalue("cluster")
    return {
        "pandas": pandas.DataFrame,
        "polars": polars.DataFrame,
        "polars-lazy": polars.LazyFrame,
        "duckdb": lambda columns: duckdb.from_df(pandas.DataFrame(columns)),
        "dask": lambda columns: dask.dataframe.from_pandas(pandas.DataFrame(columns), npartitions=3),
    }[request.param]


def test_records_on_each_engine(frame_of):
    days = Problem.from_records(frame_of(RECORDS))
    tasks = ["P(Weather = rain | ran)", "P(ran)", "P(km <= 0.1)", "P(late)", "P(sun | km > 1)"]
    assert [str(days.solve(task).value) for task in tasks] == ["1/4", "3/4", "3/7", "3/8", "1/3"]
    assert "Dropped for lack of Weather: 2 of the 8 records" in " ".join(str(days.solve(tasks[0])).split())
    weighted = Problem.from_records(frame_of(RECORDS), weight="steps", missing=[])
    assert weighted.solve("P(Weather = NA)").value == Fraction(8, 30)


def test_a_table_on_each_engine(frame_of):
    weather = Problem.from_table(frame_of(WEATHER), header="天气, N(天气), N(跑步, 天气)")
    result = weather.solve("P(下雨 | 跑步)")
    assert result.value == Fraction(4, 61)
    assert "total of 100" in " ".join(str(result).split())


def test_a_column_of_too_many_values_on_each_engine(frame_of, monkeypatch):
    monkeypatch.setattr(survey, "MOST_VALUES", 7)
    with pytest.raises(InputError, match="too many distinct values"):
        Problem.from_records(frame_of(RECORDS)).solve("P(steps > 2)")


@pytest.mark.long
def test_the_cluster_does_the_counting(cluster):
    from distributed import get_task_stream

    with get_task_stream(cluster) as stream:
        frame = dask.dataframe.from_pandas(pandas.DataFrame(RECORDS), npartitions=3)
        assert Problem.from_records(frame).solve("P(ran)").value == Fraction(3, 4)
    assert len(stream.data) >= 3


def test_only_a_sample_and_one_group_by_over_the_tasks_columns_come_back(monkeypatch):
    fetched, fetch = [], frames._Frame.fetched
    monkeypatch.setattr(frames._Frame, "fetched", lambda *given: fetched.append(fetch(*given)) or fetched[-1])
    days = Problem.from_records(polars.LazyFrame({name: cells * 1000 for name, cells in RECORDS.items()}))
    assert days.solve("P(late | ran)").value == Fraction(1, 2)
    sample, groups = fetched
    assert len(sample) == 1000
    assert sorted(groups, key=repr) == [[False, "", 1000], [False, None, 1000], [True, "x", 3000], [True, None, 3000]]


def test_terms_and_facts_built_in_python():
    rain, _, _ = Variable("Weather", ["rain", "wind", "sun"]).events
    ran, tired = events("ran tired")
    days = Problem.from_records(pandas.DataFrame(RECORDS), {P(tired | ran): "1/2"}, "P(tired | not ran) = 0")
    assert [days.solve(term).value for term in (P(rain | ran), P(tired))] == [Fraction(1, 4), Fraction(3, 8)]


def test_what_pandas_makes():
    frame = pandas.DataFrame(RECORDS).assign(Day=lambda days: days.ran.map({True: "ran", False: "rested"}))
    frame = frame[frame.Weather != "NA"]
    for margins in (False, True):
        table = pandas.crosstab(frame.Weather, frame.Day, margins=margins)
        assert Problem.from_table(table, totals="not sun").solve("P(Weather = rain | Day = ran)").value == Fraction(
            1, 4
        )
    assert Problem.from_records(frame.value_counts(["Weather", "Day"])).solve("P(rain | ran)").value == Fraction(1, 4)
    assert Problem.from_records(frame.astype({"Day": "category"})).solve("P(Day = rested)").value == Fraction(2, 7)
    assert Problem.from_records(frame.astype({"km": "float32"})).solve("P(km <= 0.1)").value == Fraction(1, 2)
    assert Problem.from_records(frame.convert_dtypes()).solve("P(km > 4)").value == Fraction(1, 3)


def test_groups_count_as_many_as_they_hold():
    days = pandas.DataFrame({"W": list("aaaaabb"), "D": list("uuuvvuv"), "Class": [1, 1, 1, 1, 2, 1, 1]})
    groups = [
        days.groupby(["W", "D"]).size(),
        days.groupby(["W", "D", "Class"]).size(),
        days.groupby(["W", "D"]).size().reset_index(),
        days.groupby(["W", "D"], as_index=False).size(),
        days.value_counts(["W", "D"], normalize=True),
        polars.from_pandas(days).group_by("W", "D").len(),
        duckdb.sql("select W, D, count(*) from days group by all"),
    ]
    assert {str(Problem.from_records(group).solve("P(W = a | D = u)").value) for group in groups} == {"3/4"}


@pytest.mark.parametrize("value", ["yes", 1, True])
def test_one_value_beside_nulls_is_refused(frame_of, value):
    for frame in (frame_of({"A": [value, None, value]}), {"A": [value, None, value], "B": ["u", "u", "u"]}):
        with pytest.raises(InputError, match="could mean no, or be missing"):
            Problem.from_records(frame).solve("P(A)")


def test_a_sign_beside_nulls_is_a_rota(frame_of):
    assert Problem.from_records(frame_of({"A": ["✓", None, "✓"]})).solve("P(A)").value == Fraction(2, 3)


def test_odd_columns_fail_only_their_own_tasks(frame_of):
    days = Problem.from_records(frame_of({"a.b": ["u", "v", "u"], "^c$": [0.5, 1.5, 1.5], "tags": [[1], [], [2, 3]]}))
    assert days.solve('P("a.b" = u | "^c$" > 1)').value == days.solve('P(u | "^c$" > 1)').value == Fraction(1, 2)
    with pytest.raises(InputError, match="tags"):
        days.solve("P(tags = 1)")


def test_categories():
    sky = pandas.DataFrame({"W": pandas.Categorical(["rain", "sun", "sun"], ["rain", "snow", "sun"])})
    enum = polars.DataFrame({"W": ["rain", "sun", "sun"]}, {"W": polars.Enum(["rain", "snow", "sun"])})
    for frame in (sky, enum, duckdb.from_df(sky), dask.dataframe.from_pandas(sky, npartitions=2)):
        assert [Problem.from_records(frame).solve(f"P(W = {w})").value for w in ("snow", "rain")] == [0, Fraction(1, 3)]
    km = pandas.DataFrame({"km": pandas.Series([0.1, 0.2, 0.1], dtype="float32").astype("category")})
    assert Problem.from_records(km).solve("P(km > 0.1)").value == Fraction(1, 3)


def test_a_transposed_rota():
    rota = pandas.DataFrame([["x", None, "x"], [None, None, "x"]], ["Wang", "Zhang"], ["Mon", "Tue", "Wed"])
    assert Problem.from_records(rota, transposed=True).solve("P(Zhang | Wang)").value == Fraction(1, 2)


@pytest.mark.parametrize(
    "make", [pandas.DataFrame, lambda table: polars.DataFrame(table, dict.fromkeys(table, polars.Object))]
)
def test_a_results_table_goes_back_into_a_frame_exactly(make):
    weather = Problem.from_table(WEATHER, "天气, N(天气), N(跑步, 天气)")
    frame = make(weather.solve("P(天气 | 跑步)").table)
    assert list(frame["posterior"]) == [Fraction(4, 61), Fraction(27, 61), Fraction(30, 61)]
    assert Problem.from_table(frame, "天气, _, _, _, P(天气)").solve("P(下雨)").value == Fraction(4, 61)


def test_options_of_a_table():
    frame = pandas.DataFrame({"A": ["a", "All"], "P(A)": [0.333, 0.666]})
    assert Problem.from_table(frame, totals=None, normalise=True).solve("P(a)").value == Fraction(1, 3)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: Problem.from_records("days.csv"), "str is not a data frame"),
        (lambda: Problem.from_table(pandas.DataFrame(WEATHER)), r"N\(天气\)"),
        (lambda: Problem.from_table(pandas.DataFrame({"A": ["a"], "P(A)": [1 / 3]})), '"1/3"'),
        (lambda: Problem.from_records(pandas.DataFrame([[1, 2]], columns=["a", "a"])), "a is repeated"),
        (lambda: Problem.from_records(pandas.DataFrame(WEATHER)).solve("P(天气 = 下雨)"), "summary"),
        (lambda: Problem.from_records(pandas.DataFrame(RECORDS)).solve("P(Wether = sun)"), "did you mean Weather"),
        (lambda: Problem.from_records(pandas.DataFrame(RECORDS)[:0]).solve("P(ran)"), "missing"),
    ],
)
def test_bad_input(work, message):
    with pytest.raises(InputError, match=message):
        work()
