from django.urls import include, path

from planner.editor import (
    assistance,
    changes,
    gallery,
    home,
    pages,
    planfiles,
    previews,
    questions,
    releases,
)

plan = [
    path("", pages.plan, name="plan"),
    path("questions/", questions.questions, name="questions"),
    path("report/", pages.report, name="texts"),
    path("share/", pages.share, name="share"),
    path("publish/", releases.publish, name="publish"),
    path("versions/", releases.earlier, name="versions"),
    path("versions/<int:number>/restore/", releases.restore, name="restore"),
    path("yaml/", planfiles.plan_file, name="plan-file"),
    path("preview/", previews.preview, name="preview"),
    path("try/", previews.try_out, name="try-out"),
    path("edit/", changes.edit, name="edit"),
    path("notices/dismiss/", changes.dismiss_notices, name="dismiss-notices"),
    path("build/", changes.build, name="build"),
    path("build/publishing/", changes.set_publishing, name="build-publishing"),
    path("build/cancel/", changes.cancel, name="build-cancel"),
    path("build/log/", assistance.build_log, name="build-log"),
    path("history/", assistance.conversation, name="conversation"),
    path("history/decide/", assistance.decide, name="decide"),
    path("rewrite/", assistance.rewrite, name="rewrite"),
    path("chatbot/", assistance.use_chatbot, name="chatbot"),
    path("material/", assistance.attach, name="attach"),
    path("duplicate/", home.duplicate, name="duplicate"),
    path("archive/", home.archive, name="archive"),
    path("delete/", home.delete, name="delete"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("", include("planner.importers.urls")),
    path("starters/<slug:slug>/", gallery.use_starter, name="use-starter"),
    path("starters/<slug:slug>/preview/", gallery.preview, name="starter-preview"),
    path("plans/<uuid:assessment_id>/", include(plan)),
]
