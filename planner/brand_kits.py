"""An author's brand kit: saved from one plan's look, and copied into others."""

from typing import Any
from uuid import UUID

from assessments.pictures import find_picture, store_redrawn
from config.accounts.models import User
from planner import history
from planner.changing import PlanChange, changing
from planner.draft.parts import Look
from planner.edits.plan import SetLook
from planner.models import BrandKit

FIELDS = {"logo", "brand", "tint", "font", "footer"}


def brand_of(look: Look) -> dict[str, Any]:
    """The part of a look that a kit holds."""
    return look.model_dump(mode="json", include=FIELDS)


def is_branded(look: Look) -> bool:
    """A tint alone does not count, since a model may have chosen it."""
    return bool(look.logo or look.brand or look.font or look.footer)


def saved_brand(user: User) -> dict[str, Any] | None:
    return BrandKit.objects.filter(owner=user).values_list("look", flat=True).first()


def save_kit(user: User, look: Look) -> None:
    logo = find_picture(look.logo.src) if look.logo else None
    values = {
        "look": brand_of(look if logo else look.but(logo=None)),
        "logo_type": logo.media_type if logo else "",
        "logo_data": logo.data if logo else b"",
    }
    BrandKit.objects.update_or_create(owner=user, defaults=values)


def apply_kit(plan_id: UUID, user: User, tab: str = "") -> None:
    """One edit to the draft, which can be undone. Raises BrandKit.DoesNotExist."""
    kit = BrandKit.objects.get(owner=user)

    def work(change: PlanChange) -> None:
        if kit.logo_type:
            change.then(store_redrawn, change.plan.assessment, kit.logo_type, bytes(kit.logo_data))
        history.add_edit(change, SetLook(set=kit.look), tab=tab, actor=user)

    changing(plan_id, work)()


def remove_kit(user: User) -> None:
    BrandKit.objects.filter(owner=user).delete()
