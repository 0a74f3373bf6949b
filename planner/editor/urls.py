from django.urls import include, path

from planner.editor import assistance, changes, home, pages, planfiles, previews

plan = [
    path("", pages.plan, name="plan"),
    path("questions/", pages.questions, name="questions"),
    path("report/", pages.report, name="texts"),
    path("share/", pages.share, name="share"),
    path("publish/", pages.publish, name="publish"),
    path("yaml/", planfiles.plan_file, name="plan-file"),
    path("preview/", previews.preview, name="preview"),
    path("edit/", changes.edit, name="edit"),
    path("notices/dismiss/", changes.dismiss_notices, name="dismiss-notices"),
    path("build/", changes.build, name="build"),
    path("build/publishing/", changes.set_publishing, name="build-publishing"),
    path("build/cancel/", changes.cancel, name="build-cancel"),
    path("build/log/", assistance.build_log, name="build-log"),
    path("history/", assistance.conversation, name="conversation"),
    path("history/decide/", assistance.decide, name="decide"),
    path("chatbot/", assistance.use_chatbot, name="chatbot"),
    path("material/", assistance.attach, name="attach"),
    path("duplicate/", home.duplicate, name="duplicate"),
    path("archive/", home.archive, name="archive"),
    path("delete/", home.delete, name="delete"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("starters/<slug:slug>/", home.use_starter, name="use-starter"),
    path("plans/<uuid:assessment_id>/", include(plan)),
]
