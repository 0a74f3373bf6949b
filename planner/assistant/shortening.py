"""The API's results without their repetition, since an assistant can read only so much."""

from typing import Any

Json = dict[str, Any]
PLACES = 3
SAME_FOR_EVERY_SHARE = ("lowest", "highest", "better")


def short_summary(summary: Json) -> Json:
    parts = {
        part: {name: _short_figure(figure) for name, figure in summary[part].items()}
        for part in ("dimensions", "questions")
    }
    return summary | parts | {"total": summary["total"] and _short_figure(summary["total"])}


def _short_figure(figure: Json) -> Json:
    left_out = () if figure["measure"] == "score" else SAME_FOR_EVERY_SHARE
    return {key: value for key, value in figure.items() if key not in left_out} | {
        "mean": figure["mean"] and round(figure["mean"], PLACES),
        "likely": figure["likely"] and [round(end, PLACES) for end in figure["likely"]],
    }


def short_responses(page: Json) -> Json:
    """Gives each question's words once. An answer to other words keeps those beside it."""
    questions: dict[str, str] = {}
    items = []
    for response in page["items"]:
        answers = {}
        for key, given in response["answers"].items():
            is_same = questions.setdefault(key, given["question"]) == given["question"]
            answers[key] = given["answer"] if is_same else given
        stated = {key: value for key, value in response.items() if value}
        items.append(stated | {"answers": answers})
    return {"questions": questions, "items": items, "next": page["next"]}
