"""The official MCP client and Schemathesis, against a running installation."""

import json
import subprocess
import sys
from pathlib import Path

import anyio
import httpx
import pytest
from mcp import Client, StdioServerParameters

from tests.support.installation import Site
from tests.support.model import ScriptedModel
from tests.support.plans import SLEEP
from tests.support.visitor import Visitor

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,ignored_auth"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ScriptedModel() as model, Site(tmp_path_factory.mktemp("site")) as installation:
        installation.environment |= model.environment
        installation.open()
        installation.token = installation.run("token").stdout.strip()
        yield installation
        assert "Traceback" not in installation.log, installation.log


def test_an_assistant_takes_a_sentence_to_a_link_and_reads_its_results(site, tmp_path):
    own = {"FORMWRIGHT_BASE_URL": site.url, "FORMWRIGHT_TOKEN": site.token}
    own["FORMWRIGHT_DATA_DIR"] = str(tmp_path)
    server = StdioServerParameters(
        command=str(site.program), args=["mcp"], env=site.environment | own
    )

    async def converse():
        async with Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert not result.is_error, result.content
                return result.structured_content

            async def read(name):
                return (await client.read_resource(f"formwright://{name}")).contents[0].text

            assert all(tool.description for tool in (await client.list_tools()).tools)
            assert "questions" in json.loads(await read("schemas/plan-file"))["properties"]
            assert "SetQuestion" in await read("schemas/edits")
            assert "## Instructions" in await read("skills/form")
            example = client.instructions.split("\n\n")[1]
            assert (await call("check_plan_file", file=example))["valid"]

            plan = await call("make_plan", request="Find out how well night nurses sleep")
            title = {"do": "plan", "set": {"title": "Sleep on nights"}}
            await call(
                "change_plan",
                plan_id=plan["id"],
                edits=[title, {"do": "settings", "set": {"paging": "all"}}],
            )
            link = (await call("publish_plan", plan_id=plan["id"]))["shareUrl"]
            assert "Sleep on nights" in Visitor().open(link).text
            groups = await call("add_groups", plan_id=plan["id"], names=["Ward"])
            assert groups == await call("list_groups", plan_id=plan["id"])
            Visitor().answer(groups["items"][0]["shareUrl"])
            summary = await call("read_results", plan_id=plan["id"], group="Ward")
            [response] = (await call("list_responses", plan_id=plan["id"]))["items"]
            assert summary["n"] == 1
            scores = {name: score["value"] for name, score in response["scores"].items()}
            assert {name: area["mean"] for name, area in summary["dimensions"].items()} == scores

            refusal = await client.call_tool("read_results", {"plan_id": plan["id"], "group": "X"})
            assert refusal.is_error
            assert "no group called" in refusal.content[0].text
            assert (await client.call_tool("change_plan", {"plan_id": plan["id"]})).is_error

    anyio.run(converse)
    assert not list(tmp_path.glob("*.sqlite3"))


def test_generated_requests_meet_no_server_error_and_no_departure_from_the_schema(site, tmp_path):
    bearer = {"Authorization": f"Bearer {site.token}"}
    with httpx.Client(base_url=f"{site.url}/api/v1/", headers=bearer, trust_env=False) as api:
        plan = api.post("plans", json={"file": SLEEP}).json()["id"]
        api.post(f"plans/{plan}/builds", json={"publish": True})
        site.author.wait_until_built(f"/plans/{plan}/")
        response = api.post(f"plans/{plan}/responses", json={"answers": {"q1": "Often"}}).json()[
            "id"
        ]
    settings = f'[parameters]\nplan_id = "{plan}"\nresponse_id = "{response}"\n'
    (tmp_path / "schemathesis.toml").write_text(settings)
    done = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"), "run",
            f"{site.url}/api/v1/openapi.json",
            "--header", f"Authorization: Bearer {site.token}", "--checks", CHECKS,
            "--phases", "coverage,fuzzing", "--max-examples", "25", "--seed", "1",
            "--exclude-operation-id-regex", "^erase_", "--suppress-health-check", "all",
        ],
        cwd=tmp_path, capture_output=True, text=True, check=False,
    )  # fmt: skip
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-2000:]
    assert " passed" in done.stdout
