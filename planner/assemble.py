"""From a draft to the document that respondents see. The preview and publishing both use it."""

from assessments import wording
from assessments.document.blocks import Block, default_blocks
from assessments.document.dimension import Band, Dimension, Profile, Scoring
from assessments.document.document import Document, Persona
from assessments.document.question import Option, Question
from assessments.document.theme import Theme
from assessments.document.values import fold
from assessments.questions import type_of
from assessments.text.placeholders import areas_named
from assessments.themes import resolve_theme, tint_from_words
from planner.draft.blocks import ids_by_name
from planner.draft.draft import Draft
from planner.draft.options import id_for
from planner.draft.parts import DraftDimension, DraftQuestion, Look
from planner.draft.slots import band_slot, profile_slot
from planner.translating.sheets import Sheet, sheets_for


def assemble(draft: Draft) -> Document:
    """The document for a draft. Missing passages get plain factual wording; questions do not."""
    document = _in_own_language(draft)
    sheets = sheets_for(document, draft.translations)
    return document.but(translations={s.language: s.table for s in sheets}) if sheets else document


def sheet_of(draft: Draft, language: str) -> Sheet | None:
    """None unless it is one of the plan's other languages."""
    if language not in draft.other_languages:
        return None
    return sheets_for(_in_own_language(draft), {language: draft.translations[language]})[0]


def _in_own_language(draft: Draft) -> Document:
    with wording.speaking(draft.language):
        return Document(
            plan_type=draft.plan_type,
            title=draft.title,
            language=draft.language,
            intro=draft.text("intro"),
            closing=draft.text("closing"),
            theme=theme_of(draft.look),
            settings=draft.settings,
            dimensions=tuple(_dimension(draft, dimension) for dimension in draft.dimensions),
            total=_dimension(draft, draft.total) if draft.total and draft.kind.scored else None,
            questions=tuple(_question(draft, question) for question in draft.questions),
            expert=_persona(draft) if draft.kind.has_expert else None,
            cover=draft.cover,
            report=_report(draft) if draft.kind.scored else (),
        )


def theme_of(look: Look) -> Theme:
    theme = resolve_theme(look.theme, look.brand, look.tint or tint_from_words(look.words))
    if look.font:
        theme = theme.but(heading=look.font, body=look.font)
    return theme.but(layout=look.layout, logo=look.logo, footer=look.footer)


def blocks_of(draft: Draft) -> tuple[Block, ...]:
    """The report's blocks, whether the plan lists them or they are computed."""
    return draft.report or default_blocks(
        draft.kind,
        len(draft.dimensions),
        theme_of(draft.look),
        draft.settings,
        has_total=draft.total is not None,
    )


def level_names(draft: Draft, dimension: DraftDimension) -> dict[str, str]:
    """By band id, as respondents read them."""
    with wording.speaking(draft.language):
        return {band.id: band.name for band in _bands(draft, dimension)}


def _report(draft: Draft) -> tuple[Block, ...]:
    ids = ids_by_name(draft)
    return tuple(
        block.but(named={name: ids[name] for name in map(fold, areas_named(block)) if name in ids})
        for block in draft.report
    )


def _dimension(draft: Draft, dimension: DraftDimension) -> Dimension:
    is_type = draft.is_outcome(dimension)
    return Dimension(
        **{name: getattr(dimension, name) for name in Scoring.model_fields},
        id=dimension.id,
        name=dimension.name or wording.total_name(),
        measures=dimension.measures,
        bands=_bands(draft, dimension) if draft.kind.scored and not is_type else (),
        spread=not dimension.is_pinned,
        profile=_profile(draft, dimension) if is_type else None,
    )


def _bands(draft: Draft, dimension: DraftDimension) -> tuple[Band, ...]:
    count = len(dimension.bands)
    names, starts = wording.level_names(count), draft.band_starts(dimension)
    return tuple(
        Band(
            id=band.id,
            name=draft.text(band_slot(dimension.id, band.id, "name"))[:120] or names[index],
            start=starts[index],
            text=draft.text(band_slot(dimension.id, band.id, "text"))
            or wording.level_text(index, count, dimension.direction),
            advice=draft.text(band_slot(dimension.id, band.id, "advice")),
            action=band.action if band.action and band.action.url else None,
        )
        for index, band in enumerate(dimension.bands)
    )


def _profile(draft: Draft, dimension: DraftDimension) -> Profile:
    return Profile(
        title=draft.text(profile_slot(dimension.id, "title"))[:500] or dimension.name,
        text=draft.text(profile_slot(dimension.id, "text")) or dimension.measures,
        image=dimension.image,
        action=dimension.action if dimension.action and dimension.action.url else None,
    )


def _question(draft: Draft, question: DraftQuestion) -> Question:
    fields = {name: getattr(question, name) for name in Question.model_fields}
    fields["show_if"] = [rule.published() for rule in question.show_if]
    if question.alert and not question.alert.text:
        fields["alert"] = question.alert.but(text=wording.help_message())
    can_pass = draft.kind.rates_others and draft.settings.rating.not_observed
    if can_pass and type_of(question).uses_scale:
        fields["options"] = _with_not_observed(question.options)
    return Question(**fields)


def _with_not_observed(options: tuple[Option, ...]) -> tuple[Option, ...]:
    if any(option.unscored for option in options):
        return options
    option_id = id_for("Not observed", [option.id for option in options])
    return (*options, Option(id=option_id, text=wording.not_observed(), unscored=True))


def _persona(draft: Draft) -> Persona:
    openers = [line[:500] for line in draft.text("openers").splitlines() if line.strip()]
    return Persona(
        persona=draft.text("persona"), welcome=draft.text("welcome"), openers=tuple(openers)
    )
