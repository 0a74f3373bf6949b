import pytest

from assessments.questions import type_of
from planner.models import Plan
from planner.planning.new_plans import start_from_request
from planner.planning.planner import plan_request
from planner.planning.request import read_request
from planner.starters import nearest
from tests.planner.test_planfile import PROSE
from tests.support.model import Fault, Raw
from tests.support.plans import SLEEP, current, work_off
from tests.support.respondent import text_of


def planned(text):
    return plan_request(read_request(text), None).draft


@pytest.mark.parametrize(
    ("text", "plan_type"),
    [
        ("A stress survey with a personal score", "assessment"),
        ("A personality quiz for new hires", "assessment"),
        ("A quiz on the water cycle", "exam"),
        ("Why do customers leave?", "survey"),
        ("A 360 review for our team leads", "report"),
        ("Flashcards for French verbs", "learn"),
        ("A sleep self-check, then a chat with an AI coach", "consultation"),
        ("How are my people doing?", "assessment"),
        ("An exam on personality disorders", "exam"),
        ("A test on deck safety", "exam"),
        ("A quiz on angles: 90, 180 and 360 degrees", "exam"),
        ("A check on exam stress", "assessment"),
    ],
)
def test_purpose_decides_the_type(text, plan_type):
    assert planned(text).plan_type == plan_type


@pytest.mark.parametrize(
    ("text", "dimensions"),
    [
        (
            "A stress assessment with 3 dimensions: "
            "Workload, Role Stress and Social Support, 13 questions",
            [("Workload", 5), ("Role Stress", 4), ("Social Support", 4)],
        ),
        (
            "Assess stress across Workload (5 questions), Role Stress (3), "
            "and Health and Safety (2 questions).",
            [("Workload", 5), ("Role Stress", 3), ("Health and Safety", 2)],
        ),
        (
            "A check covering fatigue, workload and team support, with six questions each",
            [("Fatigue", 6), ("Workload", 6), ("Team support", 6)],
        ),
        (
            "Team check. Areas:\n- Trust\n- Research and development\n\n2 questions per area",
            [("Trust", 2), ("Research and development", 2)],
        ),
        (
            "A leadership assessment, 10 questions, 3 areas",
            [("Area 1", 4), ("Area 2", 3), ("Area 3", 3)],
        ),
        ("A 12-question quiz on volcanoes", [("Volcanoes", 12)]),
        (
            "Grade 9 questions about cells, on a scale of 1-10",
            [("Cells", 10)],
        ),
    ],
)
def test_dimensions_and_counts_are_read_with_no_model(text, dimensions):
    assert [(d.name, d.count) for d in planned(text).dimensions] == dimensions


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("A 12-question survey across Europe and Asia on remote work", {"names": [], "total": 12}),
        ("Staff survey, 8 questions. Topics are up to you.", {"names": []}),
        (
            "A survey about price, delivery and speed",
            {"names": [], "hints": ["Price", "Delivery", "Speed"]},
        ),
        (
            "10 questions covering price and service, on a scale of 1 to 5 for each question",
            {"names": ["Price", "Service"], "each": None, "total": 10},
        ),
        ("Survey in English for expats who are fluent in German", {"language": "en"}),
        ("A survey in Italian covering price and service", {"language": "it"}),
        ("3 áreas: precio, calidad y servicio, 4 preguntas cada una", {"each": 4, "areas": 3}),
        (
            'A check called "Night Owls", 15 wellbeing questions',
            {"title": "Night Owls", "total": 15},
        ),
        (
            "A check. Requirements:\n1. Keep it under five minutes\n2. Use a warm tone",
            {"questions": []},
        ),
        (
            "A 10-question exam on this\n1. Wear a hat on site.\n2. Report every fall at once.",
            {"questions": []},
        ),
    ],
)
def test_only_what_is_really_stated_binds(text, stated):
    request = read_request(text)
    assert {name: getattr(request, name) for name in stated} == stated


def test_a_short_pasted_question_is_kept_with_the_rest():
    draft = planned("A survey\n1. Name\n2. How did you hear of us?\n3. Overall rating (1-5)")
    assert [q.text for q in draft.questions] == [
        "Name",
        "How did you hear of us?",
        "Overall rating (1-5)",
    ]


QUIZ = """Rivers quiz, 10 minutes
1. Which is the longest river
in Africa?
a) Congo
b) Nile *
2. Which flows through London?
A. Thames
B. Severn
Answer: A
3. Name a river of Paris.
Answer: Seine
4. Explain how an oxbow lake forms. (5 marks)

Good luck!"""


def test_a_pasted_quiz_keeps_its_answers_and_says_what_it_left():
    result = plan_request(read_request(QUIZ), None)
    assert [
        (q.type, q.text[:30], type_of(q).key_text(q), q.points) for q in result.draft.questions
    ] == [
        ("choice", "Which is the longest river in ", "Nile", None),
        ("choice", "Which flows through London?", "Thames", None),
        ("text", "Name a river of Paris.", "Seine", None),
        ("longtext", "Explain how an oxbow lake form", "", 5),
    ]
    assert result.draft.settings.exam.minutes == 10
    assert result.notices[-1] == "These lines were not taken as questions: Good luck!"


def test_pasted_questions_are_kept_word_for_word():
    draft = planned(
        "A survey for parents\n1. How do you get to school?\n2) What would you change, if anything?"
    )
    assert [q.text for q in draft.questions] == [
        "How do you get to school?",
        "What would you change, if anything?",
    ]
    assert draft.planned_count == 2


@pytest.mark.parametrize(
    ("text", "slug", "related"),
    [
        ("Are my staff stressed?", "workplace-stress", True),
        ("Beekeeping", "workplace-stress", False),
    ],
)
def test_the_nearest_starter(text, slug, related):
    starter, shares_subject = nearest(text, "assessment")
    assert (starter.slug, shares_subject) == (slug, related)


def test_with_no_model_the_page_says_what_one_would_add(as_admin):
    page = text_of(
        as_admin.post("/", {"request": "Burnout check covering workload and rest"}, follow=True)
    )
    assert "One would turn your request into a title, areas and questions" in page
    assert all(way in page for way in ("Use the built-in model", "Use a key", "Use my chatbot"))
    assert "Or use the starter on this subject: Workplace stress check" in page


@pytest.mark.parametrize(
    ("text", "words"),
    [(" ", "Say what you want"), ("word " * 2000, "may have 8,000"), ("planType: [", "Line 1")],
)
def test_a_bad_request_is_explained_and_kept(as_author, text, words):
    page = text_of(as_author.post("/", {"request": text}))
    assert words in page
    assert text.strip() in page
    assert not Plan.objects.exists()


def test_a_model_writes_the_plan(author, as_author, model):
    plan = start_from_request(author, "How are my night nurses coping?")
    assert "Writing your plan" in text_of(as_author.get(f"/plans/{plan.pk}/"))
    work_off()

    draft = current(plan)
    assert [(d.name, d.direction) for d in draft.dimensions][1:] == [
        ("Workload", "negative"),
        ("Team support", "positive"),
    ]
    assert (draft.look.theme, draft.task("form").notes) == ("Noir", "Set on a hospital ward.")
    assert (plan.tasks.count(), plan.dimensions.count(), plan.builds.count()) == (5, 4, 0)
    [asked] = model.asked
    assert "3 static methods were tried" in asked.text
    assert "- `share`: Runs the publishing checklist" in asked.text


def test_what_the_author_stated_is_kept_whatever_the_model_says(author, model):
    plan = start_from_request(
        author, "For nurses, in Spanish, covering Sleep, workload and Pay. 10 questions."
    )
    work_off()
    draft = current(plan)
    assert [(d.name, d.count) for d in draft.dimensions] == [
        ("Sleep", 4),
        ("Workload", 3),
        ("Pay", 3),
    ]
    assert (draft.language, len(model.asked)) == ("es", 1)


@pytest.mark.parametrize("text", [SLEEP, "An assessment covering rest and play, 3 questions each"])
def test_a_static_method_costs_no_call(author, model, text):
    plan = start_from_request(author, text)
    work_off()
    assert (len(current(plan).dimensions), model.asked) == (2, [])


def test_a_reply_in_fenced_yaml_meets_the_plan_files_reader(author, as_author, model):
    model.script(Raw(f"```yaml\n{PROSE}  - skill: analytics\n```"))
    plan = start_from_request(author, "How is my kitchen coping?")
    work_off()
    assert [(d.name, d.count) for d in current(plan).dimensions] == [
        ("Pace", 5),
        ("Heat Strain", 4),
    ]
    page = text_of(as_author.get(f"/plans/{plan.pk}/"))
    assert "Mended for you: The skill “analytics” does not exist." in page


def test_a_type_that_the_author_picked_is_kept(author, model):
    plan = start_from_request(author, "How are my night nurses coping?", "survey")
    work_off()
    assert current(plan).plan_type == "survey"


def test_a_file_with_errors_opens_with_its_fixes_on_offer(as_author):
    text = PROSE.replace("DimN=2", "Same as above.") + "  - skill: analytics\n"
    page = text_of(as_author.post("/", {"request": text}, follow=True))
    assert "This has been put right." in page
    assert "Remove that sentence" in page


def test_a_models_plan_is_repaired_and_the_repair_is_shown(author, as_author, model):
    model.script(lambda good: good | {"reportNotes": "Be kind. Same areas as above."})
    plan = start_from_request(author, "How are my night nurses coping?")
    work_off()
    assert current(plan).task("report").notes == "Be kind."
    assert "Mended for you" in text_of(as_author.get(f"/plans/{plan.pk}/"))


@pytest.mark.parametrize("replies", [[Fault(401)], [Raw("I like cake")] * 3])
def test_a_failing_model_leaves_the_plain_reading(author, as_author, model, replies):
    model.script(*replies)
    plan = start_from_request(author, "Something covering rest and play")
    work_off()
    assert [d.name for d in current(plan).dimensions] == ["Rest", "Play"]
    assert "The model could not plan this" in text_of(as_author.get(f"/plans/{plan.pk}/"))


@pytest.mark.parametrize(
    ("text", "counts", "told"),
    [
        ("An exam covering algebra and geometry, 100 questions each", [100, 100], False),
        ("An exam covering algebra (80 questions), geometry (70 questions)", [80, 70], False),
        ("An exam covering algebra, sets and geometry, 900 questions each", [666] * 3, True),
        ("An exam covering algebra (999), sets (999), geometry (5)", [666, 666, 5], True),
    ],
)
def test_a_large_count_is_kept_or_the_author_is_told(text, counts, told):
    result = plan_request(read_request(text), None)
    assert [dimension.count for dimension in result.draft.dimensions] == counts
    assert any("at most 2,000 questions" in notice for notice in result.notices) == told


@pytest.mark.parametrize(
    "settings",
    [
        ", pass mark 70, 20 minutes",
        " and a pass mark of 70",
        ", two attempts, in Spanish",
        ", time limit 10 minutes, shuffled questions",
        ", and no more than 2 attempts",
        ", at most 30 responses",
        ", close on Friday",
    ],
)
def test_settings_after_a_list_are_no_part_of_it(settings):
    assert read_request(f"A quiz covering verbs and nouns{settings}").names == ["Verbs", "Nouns"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("A leadership self-check in English and German", True),
        ("A staff survey in French, German and Spanish", True),
        ("A staff survey in French, and keep it short", False),
        ("Flashcards of animals in English and Spanish", False),
    ],
)
def test_a_request_for_several_languages_is_told_how_to_get_the_others(text, told):
    notices = plan_request(read_request(text), None).notices
    assert any("Languages tab" in notice for notice in notices) == told
