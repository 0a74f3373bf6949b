"""A file's questions: names become ids, and whatever is left out gets its default."""

from itertools import count

from assessments.document.question import Alert, Option, QuestionDetails, Row, Rule
from assessments.document.values import fold, format_exactly
from assessments.questions import TYPES, type_of
from assessments.questions.base import BadAnswer
from assessments.questions.options import OTHER
from assessments.questions.quantities import read_key
from planner.defaults import default_options, default_points, default_required
from planner.draft.draft import Draft
from planner.draft.options import id_for
from planner.draft.parts import DraftQuestion
from planner.planfile.conform import MOST_FINDINGS, closest, did_you_mean, squeezed
from planner.planfile.schema import FileQuestion, FileTest
from planner.planfile.source import Path, Source

TYPE_ALIASES = {
    "likert": "scale", "singlechoice": "choice", "multiplechoice": "choice", "radio": "choice",
    "select": "dropdown", "checkbox": "checkboxes", "shorttext": "text", "textarea": "longtext",
    "essay": "longtext", "nps": "rating", "flashcard": "card", "match": "matching",
}  # fmt: skip
YES_OR_NO = {"yes": 0, "true": 0, "no": 1, "false": 1}  # the option's place, in any language


class QuestionReader:
    def __init__(self, draft: Draft, source: Source, home: str | None) -> None:
        """`home` is the dimension of the questions that name none."""
        self.draft, self.source, self.home = draft, source, home
        self.dimensions = {dimension.name: dimension.id for dimension in draft.dimensions}
        self.read: dict[str, DraftQuestion] = {}

    def read_all(self, questions: tuple[FileQuestion, ...]) -> list[DraftQuestion]:
        given = {question.id for question in questions}
        for index, question in enumerate(questions):
            path: Path = ("questions", index)
            if question.id in self.read:
                self.source.report("error", (*path, "id"), f"The id “{question.id}” is used twice.")
            question_id, number = question.id, index
            while question_id is None or question_id in self.read:
                number += 1
                question_id = None if f"q{number}" in given else f"q{number}"
            self.read[question_id] = self.question(question_id, question, path)
        return list(self.read.values())

    def question(self, question_id: str, given: FileQuestion, path: Path) -> DraftQuestion:
        type_name = self.type(given, path)
        options = self.options(given, type_name, path)
        rows, options = self.rows(given, type_name, options, path)
        question = DraftQuestion(
            **{name: getattr(given, name) for name in QuestionDetails.model_fields},
            id=question_id,
            type=type_name,
            dimension=self.dimension(given.dimension, (*path, "dimension")),
            required=default_required(self.draft) if given.required is None else given.required,
            options=options,
            rows=rows,
            quote=given.quote,
        )
        if squeezed(given.type) == "nps" and given.promoter_score is None:
            question = question.but(promoter_score=True)
        question = self.keyed(question, given.answer, (*path, "answer"))
        rules = [
            rule
            for n, test in enumerate(given.show_if)
            for rule in self.rules(test, test.question, self.read, (*path, "showIf", n))
        ]
        alert = None
        if given.alert:
            own = self.rules(given.alert, question_id, {question_id: question}, (*path, "alert"))
            alert = Alert(rule=own[0], text=given.alert.text)
            if len(own) > 1:
                self.source.report("error", (*path, "alert"), "An alert takes a single test.")
        points = default_points(self.draft, type_name) if given.points is None else given.points
        return question.but(show_if=rules, alert=alert, points=points)

    def type(self, given: FileQuestion, path: Path) -> str:
        name = TYPE_ALIASES.get(squeezed(given.type), squeezed(given.type))
        if name in TYPES:
            return name
        if name:
            message = f"“{given.type}” is not a type of question. Use one of {', '.join(TYPES)}."
            self.source.report("error", (*path, "type"), message)
        right = sum(option.correct for option in given.options)
        if given.back or right:
            return "card" if given.back else "choice" if right == 1 else "checkboxes"
        return closest(name, list(TYPES)) or self.draft.kind.question_type

    def dimension(self, name: str, path: Path) -> str | None:
        if not name or name in self.dimensions:
            return self.dimensions.get(name, self.home)
        names = list(self.dimensions)
        message = f"No dimension is called “{name}”.{did_you_mean(name, names)}"
        self.source.report("error", path, message)
        return self.dimensions.get(closest(name, names) or "")

    def options(self, given: FileQuestion, type_name: str, path: Path) -> tuple[Option, ...]:
        if not TYPES[type_name].has_options:
            if given.options:
                message = f"A {type_name} question has no options, so these are ignored."
                self.source.report("warning", (*path, "options"), message)
            return ()
        unpointed = not any(o.points is not None or o.points_to or o.correct for o in given.options)
        ranked = unpointed and TYPES[type_name].uses_scale and not given.answer
        options: list[Option] = []
        for index, option in enumerate(given.options):
            where: Path = (*path, "options", index)
            taken = [other.id for other in options]
            if option.id in taken:
                self.source.report("error", where, f"The id “{option.id}” is used twice.")
            place = 1 + sum(not other.unscored for other in options)
            targets = {
                self.dimension(name, (*where, "pointsTo")): points
                for name, points in option.points_to.items()
            }
            own_id = None if option.id in taken else option.id
            options.append(
                Option(
                    id=own_id or id_for(option.text, taken),
                    text=option.text,
                    points=place if ranked and not option.unscored else option.points,
                    points_to={key: points for key, points in targets.items() if key},
                    correct=option.correct,
                    unscored=option.unscored,
                    image=option.image,
                )
            )
        return tuple(options) or default_options(self.draft, type_name)

    def rows(
        self, given: FileQuestion, type_name: str, options: tuple[Option, ...], path: Path
    ) -> tuple[tuple[Row, ...], tuple[Option, ...]]:
        """A row's `match` adds its option if that is not listed already."""
        if given.rows and not TYPES[type_name].has_rows:
            message = f"A {type_name} question has no rows, so these are ignored."
            self.source.report("warning", (*path, "rows"), message)
            return (), options
        rows: list[Row] = []
        for index, row in enumerate(given.rows):
            taken = {other.id for other in given.rows} | {other.id for other in rows}
            row_id = row.id or next(f"r{n}" for n in count(index + 1) if f"r{n}" not in taken)
            if any(other.id == row_id for other in rows):
                message = f"The id “{row_id}” is used twice."
                self.source.report("error", (*path, "rows", index), message)
            match = next((option for option in options if option.text == row.match), None)
            if row.match and match is None:
                match = Option(id=id_for(row.match, [o.id for o in options]), text=row.match)
                options += (match,)
            match_id = match.id if match and row.match else ""
            rows.append(Row(id=row_id, text=row.text, reverse=row.reverse, match=match_id))
        return tuple(rows), options

    def keyed(self, question: DraftQuestion, answer: str, path: Path) -> DraftQuestion:
        """`answer` is the key, whatever the type: a number, an accepted text or an option."""
        if not answer:
            return question
        if question.options:
            right = self.option_id(question, answer, path)
            marked = [o.but(correct=True) if o.id == right else o for o in question.options]
            return question.but(options=marked)
        if not (type_of(question).is_numeric and type_of(question).takes_key):
            return question.but(accepted=(answer, *question.accepted))
        try:
            key = read_key(answer, question.unit, self.draft.language)
        except BadAnswer as bad:
            self.source.report("error", path, f"The answer is “{answer}”. {bad}")
            return question
        return question.but(answer=key.value, unit=key.unit)

    def rules(
        self, test: FileTest, subject_id: str, known: dict[str, DraftQuestion], path: Path
    ) -> list[Rule]:
        subject, rules = known.get(subject_id), []
        for name, texts in (("is", test.is_), ("isNot", test.is_not)):
            if texts and subject and subject.options:
                texts = tuple(self.option_id(subject, text, path) for text in texts)
            if texts:
                rules.append(Rule(question=subject_id, test=name, values=texts))
        for name, limit in (("above", test.above), ("below", test.below)):
            if limit is not None:
                values = (format_exactly(limit),)
                rules.append(Rule(question=subject_id, test=name, values=values))
        if test.answered is not None or not rules:
            blank = test.answered is False
            rules.append(Rule(question=subject_id, test="blank" if blank else "answered"))
        return rules

    def option_id(self, question: DraftQuestion, text: str, path: Path) -> str:
        for same in (str, fold):
            wanted = same(text)
            for option in question.options:
                if same(option.text) == wanted:
                    return option.id
        if question.other and fold(text) == "other":
            return OTHER
        if type_of(question).fixed_options and fold(text) in YES_OR_NO:
            return question.options[YES_OR_NO[fold(text)] % len(question.options)].id
        texts = [option.text for option in question.options]
        hint = did_you_mean(text, texts) if len(self.source.findings) < MOST_FINDINGS else ""
        if texts and not hint:
            hint = f" Give an option's own words, such as “{texts[0][:60]}”."
        self.source.report("error", path, f"“{text}” is not an option of {question.id}.{hint}")
        return text
