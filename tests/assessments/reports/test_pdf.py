import io
import json
import shutil
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest
from PIL import Image as Bitmap
from pypdf import PdfReader

from assessments import pictures, wording
from assessments.document.values import Image
from assessments.flows.rating.report_pages import report_pdf
from assessments.flows.rating.sample import sample_panel
from assessments.models import Assessment, Picture
from assessments.reports import fonts
from assessments.reports.charts import draw_radar, shape_of
from assessments.reports.pdf import missing_characters, pdf_response, render_report
from assessments.reports.report import Standing, build_report
from assessments.reports.typeset import typeset
from assessments.reports.typst_calls import FontSource
from assessments.scoring.result import score_answers
from assessments.themes.presets import PRESETS
from planner.assemble import assemble
from planner.planfile.reader import read_plan
from planner.preview import preview_attempt
from planner.starters import starters
from tests.support.pdfs import filled_shares
from tests.support.programs import need

AREAS = ("Routine", "Rest", "Energy")
BOOK = {"label": "Book a call", "url": "https://example.org/book?a=1"}
BANDS = [
    {"name": "Shaky", "text": "It varies."},
    {"name": "Steady", "text": "It **holds**.", "advice": "- Keep going\n- Walk", "action": BOOK},
]
UNASSIGNED = "\u0378"


def plan(areas=AREAS, each=None, **keys):
    dimensions = [{"name": name, **({"bands": BANDS} if each is None else each)} for name in areas]
    questions = [{"text": f"{name} {n}", "dimension": name} for name in areas for n in (1, 2)]
    given = {"planType": "assessment", "description": "Sleep check", "dimensions": dimensions}
    text = json.dumps(given | {"questions": questions} | keys, ensure_ascii=False)
    return assemble(read_plan(text).draft)


def report_of(document, person="Maya", blank=()):
    answers = {q.id: q.options[3].id for q in document.questions if q.id not in blank}
    with wording.speaking(document.language):
        return build_report(document, score_answers(document, answers), person, date(2026, 3, 4))


def pdf_of(document, **changes):
    return PdfReader(io.BytesIO(render_report(document, replace(report_of(document), **changes))))


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def tags(pdf, node=None):
    node = (node or pdf.root_object["/StructTreeRoot"]).get_object()
    if isinstance(node, list):
        return [tag for child in node if child for tag in tags(pdf, child)]
    if not isinstance(node, dict):
        return []
    return [(node.get("/S"), node.get("/Alt")), *(tags(pdf, node["/K"]) if node.get("/K") else [])]


def is_universally_accessible(pdf):
    return b"pdfuaid:part" in pdf.root_object["/Metadata"].get_data()


def need_noto():
    present = {"Noto Sans Arabic", "Noto Sans Hebrew", "Noto Sans CJK SC"}
    hint = "apt-get install fonts-noto-core fonts-noto-cjk"
    need("Noto fonts", present <= set(fonts.installed().families()), hint)


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "source", lambda: FontSource((fonts.SHIPPED,), system=False))


def test_a_report_has_a_cover_a_summary_and_then_its_areas():
    document = plan(total={"bands": 2}, closing="Sleep well.", wellbeing=True)
    cover, summary, *rest = pages(pdf_of(document, alerts=("Talk to someone.",)))
    assert cover == "Your report Sleep check Prepared for Maya Date March 4, 2026"
    assert summary.startswith("Please read this first Talk to someone. 24 of 30 Your result High")
    area = "Routine A higher score is better. Steady 8 of 10 Shaky 2–6 Steady 7–10 It holds."
    assert f"{area} What to try next Keep going" in " ".join(rest)
    assert "Sleep well. This is for reflection and is not a diagnosis." in rest[-1]


def test_it_is_tagged_and_its_action_is_a_real_link():
    pdf = pdf_of(plan(language="pt-br", report=["cover", "table", "areas"]))
    assert (pdf.metadata.title, pdf.root_object["/Lang"]) == ("Sleep check", "pt-BR")
    assert is_universally_accessible(pdf)
    assert {"/Title", "/H1", "/H2", "/L", "/LI", "/Table", "/Link"} <= dict(tags(pdf)).keys()
    assert {note.get_object()["/A"]["/URI"] for note in pdf.pages[-1]["/Annots"]} == {BOOK["url"]}
    assert ("/Figure", "Rest: 8 of 10, Steady") in tags(pdf_of(plan()))


@pytest.mark.parametrize(
    "text", ["#panic()", "*x* _y_ $z$ `c`", '"] #read("/x") // <a> @b \\', "O’Neil İğneada ışık"]
)
def test_text_stays_text(text):
    cover, *rest = pages(pdf_of(plan([text, "B"], description=text), person=text))
    assert cover.count(text) == 2
    assert f"{text} A higher score is better. Steady 8 of 10" in " ".join(rest)


@pytest.mark.parametrize(
    ("count", "each"), [(2, None), (3, None), (12, None), (2, {"bands": []}), (4, {"bands": 10})]
)
def test_no_page_is_half_empty(count, each):
    document = plan([f"Topic {n}" for n in range(count)], each)
    pdf = render_report(document, report_of(document))
    assert min(filled_shares(pdf)) > 0.5
    text = " ".join(pages(PdfReader(io.BytesIO(pdf))))
    assert all(f"Topic {n} A higher score is better." in text for n in range(count))


@pytest.mark.parametrize("has_crowd", [False, True])
@pytest.mark.parametrize(
    "slug", [k for k, s in starters().items() if s.draft.kind.scores_respondent]
)
def test_every_starters_report_fills_its_pages_and_is_accessible(slug, has_crowd):
    attempt = preview_attempt(Assessment(), starters()[slug].draft, None, finished=True)
    document = attempt.document
    with wording.speaking(document.language):
        report = replace(build_report(document, attempt.score()), answers=attempt.response.answers)
    standings = dict.fromkeys(report.by_id, Standing(0.8, 0.1, 10, 30)) if has_crowd else {}
    pdf = render_report(document, replace(report, standings=standings))
    assert not any(page.startswith("Your strongest") for page in pages(PdfReader(io.BytesIO(pdf))))
    assert min(filled_shares(pdf)) > 0.5
    assert is_universally_accessible(PdfReader(io.BytesIO(pdf)))


@pytest.mark.parametrize("slug", [k for k, s in starters().items() if s.draft.kind.rates_others])
def test_every_rating_starters_report_fills_its_pages_and_is_accessible(slug):
    attempt = preview_attempt(Assessment(), starters()[slug].draft, None, finished=True)
    pdf = report_pdf(sample_panel(attempt, again=True)).content
    assert min(filled_shares(pdf)) > 0.5
    assert is_universally_accessible(PdfReader(io.BytesIO(pdf)))


def test_a_void_score_says_why():
    document = plan()
    void = report_of(document, blank=("q1", "q2"))
    text = " ".join(pages(PdfReader(io.BytesIO(render_report(document, void)))))
    assert "Routine No score Too few questions were answered to give this score." in text


def test_the_longest_texts_are_printed_whole():
    bands = [{"name": "n " * 60, "text": "word " * 1590 + "FIN"}]
    text = pages(pdf_of(plan(each={"bands": bands}, description="title " * 80 + "END")))
    assert "END" in text[0]
    assert " ".join(text).count("word") == 3 * 1590


def test_a_type_leads_with_its_profile_and_picture(monkeypatch):
    png = io.BytesIO()
    Bitmap.new("RGB", (30, 20), "teal").save(png, "PNG")
    stored = {"fox": Picture(media_type="image/png", data=png.getvalue())}
    monkeypatch.setattr(pictures, "find_picture", stored.get)
    document = plan(each={"profile": {"title": "The Fox", "text": "Quick."}}, outcome="highest")
    document = document.but(theme=document.theme.but(logo=Image(src="deleted")))
    profile = report_of(document).profiles[0].but(image=Image(src="fox", alt="A red fox"))
    pdf = pdf_of(document, profiles=(profile,))
    assert pages(pdf)[1].startswith("Your result The Fox Quick.")
    assert "Area by area" not in " ".join(pages(pdf))
    assert [picture.image.size for picture in pdf.pages[1].images] == [(30, 20)]
    assert ("/Figure", "A red fox") in tags(pdf)


@pytest.mark.parametrize("theme", PRESETS)
def test_every_theme_works_with_no_system_fonts(no_system_fonts, theme):
    pdf = pdf_of(plan(look={"theme": theme}))
    assert "Steady 8 of 10" in pages(pdf)[-1]
    assert is_universally_accessible(pdf)


@pytest.mark.parametrize(("language", "title"), [("ar", "نوم"), ("he", "שינה"), ("zh", "睡眠")])
def test_other_scripts_are_drawn_and_selectable(language, title):
    need_noto()
    document = plan(language=language, description=title)
    pdf = pdf_of(document)
    assert missing_characters(document) == ""
    assert is_universally_accessible(pdf)
    assert set(title) <= set(unicodedata.normalize("NFKC", pages(pdf)[0]))


@pytest.mark.parametrize(("language", "mirrored"), [("en", False), ("he", True)])
def test_a_gauge_starts_where_reading_does(language, mirrored):
    across = {}

    def note(text, outer, inner, *_font):
        across[text.strip("\u202a\u202c \n")] = outer[4] + inner[4]

    bands = [{"name": "Shaky"}, BANDS[1]]
    pdf_of(plan(each={"bands": bands}, language=language)).pages[-1].extract_text(visitor_text=note)
    assert (across["Shaky"] > 297) == mirrored


def test_an_undrawable_name_never_blocks_the_pdf(no_system_fonts):
    pdf = pdf_of(plan(), person=f"Zoë 🦊{UNASSIGNED}\x00\ud83d Li")
    assert "Prepared for Zoë Li Date" in pages(pdf)[0]


def test_missing_characters_are_named_and_the_pdf_is_still_made(no_system_fonts):
    document = plan(["睡眠 “é”", f"眠{UNASSIGNED}"], closing="🦊")
    assert sorted(missing_characters(document)) == sorted(f"睡眠{UNASSIGNED}🦊")
    assert missing_characters(plan(["Çağrı’s"])) == ""
    pdf = pdf_of(document)
    assert "/H1" in dict(tags(pdf))
    assert not is_universally_accessible(pdf)


def test_reports_made_at_once_keep_their_own_names():
    document, names = plan(), [f"Person{n}x" for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        made = pool.map(lambda name: pages(pdf_of(document, person=name)), names)
    for name, text in zip(names, made, strict=True):
        assert [page.count(name) for page in text] == [1] * len(text)


def test_another_template_can_overlay_a_second_radar_shape(settings, tmp_path):
    folder = shutil.copytree(settings.ASSET_DIR / "templates/pdf", tmp_path / "templates/pdf")
    call = '#radar(data.radar, alt: "Chart", second: data.own, legend: ("Others", "You"))'
    (folder / "own.typ").write_text(f'#import "base.typ": *\n#show: pages\n{call}')
    settings.ASSET_DIR = tmp_path
    data = {"radar": draw_radar(AREAS, [1, 0, 0.5], ""), "own": shape_of([0, 1, 1])}
    pdf = PdfReader(io.BytesIO(typeset("own.typ", plan(), data)))
    assert "Others You" in pages(pdf)[0]


def test_the_download_is_named_after_the_title():
    response = pdf_response(b"%PDF", 'Sleep: a "check"/2')
    assert response["Content-Disposition"] == 'attachment; filename="Sleep a check 2.pdf"'
