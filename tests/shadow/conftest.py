import pytest

from sim.shadow.lessons import learn_from
from tests.shadow.teachers import record


@pytest.fixture(scope="session")
def lesson_from(tmp_path_factory):
    """The lesson from two minutes of a scripted hunter."""
    lessons, folder = {}, tmp_path_factory.mktemp("recordings")

    def learn(teacher):
        if teacher not in lessons:
            lessons[teacher] = learn_from([record(teacher, folder / f"{teacher}.replay", ticks=600)])
        return lessons[teacher]

    return learn
