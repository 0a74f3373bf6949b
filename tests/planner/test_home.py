import re

from planner.planning.new_plans import start_blank


def test_a_long_list_of_work_is_paged(author, as_author):
    made = [str(start_blank(author, "survey").pk) for _ in range(30)]

    def listed(query):
        page = as_author.get(f"/{query}").text
        return list(dict.fromkeys(re.findall(r"/plans/([\w-]{36})/", page)))

    assert (listed(""), listed("?page=2")) == (made[:4:-1], made[4::-1])
    assert 'href="?page=2#work"' in as_author.get("/").text
