"""The published form of a plan, as frozen values. Nothing here touches Django."""
