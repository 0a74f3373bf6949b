"""A learner's pages. Each post ends in a redirect, so neither Back nor a reload repeats it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from fsrs import Rating

from assessments.attempt import Attempt
from assessments.flows.learn import quizzing
from assessments.flows.learn.agenda import Agenda, grade
from assessments.flows.learn.screens import card_page, rest_page
from assessments.flows.learn.today import Today
from assessments.responding.answers import contact_errors
from assessments.responding.screens import show
from assessments.sharing.gate import check_open
from assessments.views.respondent.attempts import attempt_view
from assessments.views.respondent.public import View


class GradeForm(forms.Form):
    card = forms.CharField()
    reviews = forms.IntegerField()
    rating = forms.IntegerField(min_value=Rating.Again, max_value=Rating.Easy)


class PickForm(forms.Form):
    place = forms.IntegerField(min_value=0)


def learner_view(view: Callable[..., HttpResponse]) -> View:
    @attempt_view
    @wraps(view)
    def admitted(request: HttpRequest, attempt: Attempt, **kwargs: Any) -> HttpResponse:
        if not attempt.document.kind.has_cards:
            raise Http404
        check_open(attempt.assessment)
        contact = attempt.document.settings.contact
        if contact_errors(attempt.response, contact):
            return redirect(attempt.url("page", 1) + "?check")
        response = view(request, attempt, **kwargs)
        add_never_cache_headers(response)  # Back must not bring up a card that is already graded
        return response

    return admitted


@learner_view
@require_http_methods(["GET", "HEAD", "POST"])
def study(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    """`?early` skips the minutes that a forgotten card would otherwise rest for."""
    if request.method == "POST":
        form = GradeForm(request.POST)
        if form.is_valid():
            given = form.cleaned_data
            grade(attempt, given["card"], given["reviews"], Rating(given["rating"]))
        return redirect(request.get_full_path())
    today = Today(attempt)
    queue = today.remaining if "early" in request.GET else today.ready
    if queue and (memory := today.memory_of(queue[0])):
        return card_page(request, attempt, today, memory)
    return rest_page(request, attempt, Agenda.of(attempt))


@learner_view
@require_POST
def start_quiz(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    dealt = quizzing.deal(Agenda.of(attempt))
    if not dealt:
        return redirect(attempt.url("study"))
    return redirect(attempt.url("quiz-round", quizzing.start_quiz(attempt, dealt).pk, 1))


@learner_view
@require_http_methods(["GET", "HEAD", "POST"])
def quiz_round(request: HttpRequest, attempt: Attempt, quiz_id: int, number: int) -> HttpResponse:
    quiz = get_object_or_404(attempt.response.quizzes, pk=quiz_id)
    if not 1 <= number <= len(quiz.dealt):
        raise Http404
    if number > len(quiz.picks) + 1:
        return redirect(attempt.url("quiz-round", quiz_id, len(quiz.picks) + 1))
    if request.method == "POST":
        form = PickForm(request.POST)
        if form.is_valid():
            quizzing.pick(attempt, quiz, number, form.cleaned_data["place"])
        return redirect(request.path)
    last = number == len(quiz.dealt)
    onward = ("quiz-score", quiz_id) if last else ("quiz-round", quiz_id, number + 1)
    return show(
        request,
        "respond/learn/round.html",
        attempt.document,
        attempt=attempt,
        round=quizzing.rounds_of(quiz, attempt.document.language)[number - 1],
        position=number,
        length=len(quiz.dealt),
        onward=attempt.url(*onward),
    )


@learner_view
@require_safe
def quiz_score(request: HttpRequest, attempt: Attempt, quiz_id: int) -> HttpResponse:
    quiz = get_object_or_404(attempt.response.quizzes, pk=quiz_id)
    if len(quiz.picks) < len(quiz.dealt):
        return redirect(attempt.url("quiz-round", quiz_id, len(quiz.picks) + 1))
    rounds = quizzing.rounds_of(quiz, attempt.document.language)
    missed = [played.card for played in rounds if not played.right]
    return show(
        request,
        "respond/learn/score.html",
        attempt.document,
        attempt=attempt,
        missed=missed,
        score=len(quiz.dealt) - len(missed),
        most=len(quiz.dealt),
    )
