"""The blocks that hold what the author puts in them."""

from django.utils.translation import gettext as _

from assessments.document.blocks import Block
from assessments.document.document import Document
from assessments.reports import plain
from assessments.reports.blocks.base import BlockType, Content
from assessments.reports.report import Report


class Text(BlockType):
    name = "text"
    label = "Text"
    blurb = "Your words, with their name and scores"
    editor_fields = ("title", "text")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        return {} if block.text or block.title else None


class Picture(BlockType):
    name = "picture"
    label = "Picture"
    blurb = "A photo or a diagram, with a caption"
    editor_fields = ("picture", "text")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        return {"image": block.image} if block.image else None

    def paragraphs(self, content: Content) -> list[str]:
        return [content["image"].alt]


class Button(BlockType):
    name = "button"
    label = "Button"
    blurb = "What to do next, such as booking a call"
    editor_fields = ("action", "title", "text")

    def content(self, block: Block, document: Document, report: Report) -> Content | None:
        return {"action": block.action} if block.action and block.action.url else None

    def paragraphs(self, content: Content) -> list[str]:
        return [plain.link(content["action"])]


class Notes(BlockType):
    name = "notes"
    label = "Room for notes"
    blurb = "Lines to write on, in the PDF"
    editor_fields = ("title", "text")
    on_screen = False

    def heading(self) -> str:
        return _("Your notes")


class PageBreak(BlockType):
    name = "pagebreak"
    label = "Page break"
    blurb = "Starts a new page in the PDF"
    editor_fields = ()
    on_screen = False
