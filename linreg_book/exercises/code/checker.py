"""Run a reader's function beside the right answer, and beside the usual wrong ones."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ...runtime.errors import explain
from ...runtime.limits import Stopped
from . import diagnoses, display
from .calls import Call, Case, Function, call, same, wrong_parameters
from .feedback import Feedback
from .pictures import Scene
from .problems import Problem, problems
from .source import Source
from .tolerance import round_off


@dataclass(frozen=True)
class Exercise:
    """The inputs to try, the right function, and a mapping from hints to wrong functions."""

    arguments: Callable[[Problem], Case] | list[Case]  # made from each problem, or given
    answer: Function
    mistakes: dict[str, Function | tuple[Function, ...]]
    scene: Scene | None = None  # draws the path that the function takes on two weights
    builds_on: str | None = None  # an exercise above it in its chapter, which it may call
    also_try: tuple[Case, str] | None = None  # an input beyond the task, and a remark if it fails

    @property
    def cases(self) -> list[Case]:
        if isinstance(self.arguments, list):
            return self.arguments
        return [self.arguments(problem) for problem in problems()]

    def check(self, name: str, function: Function) -> Feedback:
        cases = self.cases
        if message := wrong_parameters(function, name, list(cases[0])):
            return Feedback("failed", message)
        calls = []
        for case in cases:
            calls.append(call(function, case))
            if calls[-1].error is not None:
                break

        feedback, about = self._judge(function, calls)
        print(about.printed, end="")  # once, and not again for every input
        if self.scene is None or isinstance(about.error, Stopped) or calls[0].empty:
            return feedback
        picture = self.scene.picture(function, self.answer, feedback.status == "passed")
        return replace(feedback, picture=picture)

    def _judge(self, function: Function, calls: list[Call]) -> tuple[Feedback, Call]:
        """Return the feedback, and the call that it is about."""
        first, last = calls[0], calls[-1]
        if last.error is not None:
            message, line = explain(last.error, self.builds_on)
            # The cause of an error may lie on an earlier line than the one that raised it.
            source = Source(function)
            is_explained = "would then be" in message or isinstance(last.error, Stopped)
            hint = None if is_explained else self._cure(source) or source.global_name()
            words = "\n".join(filter(None, [message, hint]))
            shown = display.unanswered(last, call(self.answer, last.case).result)
            return Feedback("failed", f"{words}\n\n{shown}", line), last
        if all(one.empty for one in calls):
            if diagnoses.is_untouched(function):
                message = "Not attempted yet: the function returns nothing."
                return Feedback("not attempted", message), first
            return Feedback("failed", diagnoses.no_return(calls)), first

        changes = list(diagnoses.changed_arguments(calls))
        expected = [call(self.answer, one.case).result for one in calls]
        for one, right in zip(calls, expected, strict=True):
            if not self._agrees(one, right):
                hints = "\n".join([*changes, self._hint(function, calls, expected)])
                return Feedback("failed", f"{hints}\n\n{display.comparison(one, right)}"), one
        if changes:
            return Feedback("failed", "\n".join([*changes, "The values are right."])), first
        remark = diagnoses.integer_dtype_remark(function, self.answer, first)
        lines = [
            f"Correct on all {len(calls)} test inputs.",
            remark,
            self._remark_on_extra_input(function),
        ]
        return Feedback("passed", "\n".join(filter(None, lines))), first

    def _agrees(self, one: Call, right: Any) -> bool:
        return same(one.result, right, slack=round_off(self.answer, one.case, right))

    def _cure(self, source: Source) -> str | None:
        rights = [call(self.answer, case) for case in self.cases]
        return source.cure(
            lambda edited: all(self._agrees(call(edited, one.case), one.result) for one in rights)
        )

    def _hint(self, function: Function, calls: list[Call], expected: list[Any]) -> str:
        source = Source(function)
        return (
            self._cure(source)
            or source.caret()
            or source.return_in_a_loop()
            or self._named_mistake(calls, source)
            or source.global_name()
            or diagnoses.compare_results(calls, expected, source.uses("mean"))
            or diagnoses.ignored_argument(function, self.answer, calls, expected)
            or "Not yet. Work through this input by hand, and print each part to compare."
        )

    def _remark_on_extra_input(self, function: Function) -> str | None:
        if self.also_try is None:
            return None
        case, remark = self.also_try
        return None if same(call(function, case).result, call(self.answer, case).result) else remark

    def _named_mistake(self, calls: list[Call], source: Source) -> str | None:
        for hint, wrong in self.mistakes.items():
            if source.lacks_what_is_blamed(hint):
                continue
            for rival in wrong if isinstance(wrong, tuple) else [wrong]:
                if all(same(one.result, call(rival, one.case).result) for one in calls):
                    return hint
        return None
