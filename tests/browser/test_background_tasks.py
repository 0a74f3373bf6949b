"""A long paper, through the real server and worker."""

from playwright.sync_api import expect

from tests.support.browsing import PHONE, overflows, violations

LONG_EXAM = "planType: exam\ndescription: Sums\nquestions:\n" + "".join(
    f"  - {{type: number, text: 'What is {n} + 1?', answer: {n + 1}}}\n" for n in range(160)
)


def test_a_long_paper_is_prepared_and_then_downloads_by_itself(site, open_page):
    site.publish(LONG_EXAM)
    page = open_page(PHONE, storage_state=site.cookies)
    page.goto(site.url)
    plan = page.get_by_role("link", name="Sums").first.get_attribute("href")
    results = f"{site.url}/plans/{plan.split('/')[2]}/results/"
    with page.expect_download(timeout=90_000) as downloading:
        page.goto(results.replace("results/", "exam/paper.pdf"), wait_until="commit")
    assert downloading.value.suggested_filename == "Paper - Sums.pdf"
    assert downloading.value.path().read_bytes().startswith(b"%PDF")
    expect(page.get_by_role("heading", name="Your file is ready")).to_be_visible()
    assert not overflows(page)
    assert violations(page) == []
    page.get_by_role("link", name="Go back").click()
    expect(page).to_have_url(results)
