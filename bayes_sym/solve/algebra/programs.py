"""Linear programs with exact solutions. HiGHS only suggests which columns a large one needs."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from contextlib import suppress

from ...clock import OutOfTime, seconds_left, time_limit
from ...kernel.polynomial import Rational
from .simplex import Column, Solution, Unbounded, simplex

RESCUE_SECONDS = 0.5  # for the exact method, when what floats found turns out not to be a solution
SMALL = 2500  # rows × columns, up to which the exact method beats a call of HiGHS


def solve_program(
    columns: Sequence[Column], right: Column, cost: Mapping[int, Rational], free: Collection[int], exactly: bool = False
) -> Solution | None:
    """As `simplex`. Unless `exactly`, None for a large program only means that floats found no solution."""
    names = {name: None for column in (*columns, right) for name in column}
    if exactly or len(names) * len(columns) <= SMALL:
        return simplex(columns, right, cost, free)
    suggestions = _suggested({name: row for row, name in enumerate(names)}, columns, right, cost, set(free))
    for chosen in suggestions:
        found = simplex([columns[at] for at in chosen], right, {}, [i for i, at in enumerate(chosen) if at in free])
        if found is not None:
            return {chosen[i]: value for i, value in found.items()}
    if suggestions:
        with suppress(OutOfTime), time_limit(RESCUE_SECONDS):
            return simplex(columns, right, cost, free)
    return None


def _suggested(
    rows: Mapping[Hashable, int], columns: Sequence[Column], right: Column, cost: Mapping[int, Rational], free: set[int]
) -> list[list[int]]:
    """The columns that a solution in floats uses, and then all of its basis. Where HiGHS fails, no columns."""

    import highspy

    program, starts = highspy.HighsLp(), [0]
    for column in columns:
        starts.append(starts[-1] + len(column))
    program.num_col_, program.num_row_ = len(columns), len(rows)
    program.col_cost_ = [float(cost.get(at, 0)) for at in range(len(columns))]
    program.col_lower_ = [-highspy.kHighsInf if at in free else 0.0 for at in range(len(columns))]
    program.col_upper_ = [highspy.kHighsInf] * len(columns)
    program.row_lower_ = program.row_upper_ = [float(right.get(name, 0)) for name in rows]
    program.a_matrix_.start_ = starts
    program.a_matrix_.index_ = [rows[name] for column in columns for name in column]
    try:
        program.a_matrix_.value_ = [float(entry) for column in columns for entry in column.values()]
    except OverflowError:
        return [[]]
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    if highs.passModel(program) == highspy.HighsStatus.kError:
        return [[]]
    status, is_ours = highspy.HighsModelStatus.kTimeLimit, True
    try:
        # HiGHS cannot be interrupted, so it runs in slices, between which the deadline and Ctrl-C get their turn.
        while status == highspy.HighsModelStatus.kTimeLimit:
            highs.setOptionValue("time_limit", highs.getRunTime() + min(seconds_left(), 2.0))
            if highs.run() != highspy.HighsStatus.kError:
                status = highs.getModelStatus()
            elif is_ours:
                # The first run fixes the thread count, and the user's program has asked for another. Take theirs.
                is_ours = False
                highs.setOptionValue("threads", 0)
            else:
                return [[]]
    finally:
        if is_ours:
            highs.resetGlobalScheduler(True)
    if status == highspy.HighsModelStatus.kUnbounded:
        raise Unbounded
    if status != highspy.HighsModelStatus.kOptimal:
        return []
    used = [at for at, value in enumerate(highs.getSolution().col_value) if abs(value) > 1e-9]
    basic = [at for at, state in enumerate(highs.getBasis().col_status) if state == highspy.HighsBasisStatus.kBasic]
    return [used, basic]
