"""`python -m boardlab.classroom.builder [LESSON …]` writes the notebooks, guides and worksheets."""

import argparse

from boardlab._base.places import NOTEBOOKS
from boardlab.lesson.catalogue import shipped
from boardlab.lesson.paper.notebooks import all_files


def main() -> None:
    parser = argparse.ArgumentParser("python -m boardlab.classroom.builder", description=__doc__)
    parser.add_argument("lessons", nargs="*", type=int, help="by number; all of them by default")
    lessons = parser.parse_args().lessons
    if unknown := set(lessons) - {lesson.lesson for lesson in shipped()}:
        parser.error(f"there is no lesson {min(unknown)}")
    chosen = (lesson for lesson in shipped() if lesson.lesson in lessons or not lessons)
    for name, text in all_files(chosen).items():
        path, content = NOTEBOOKS / name, text.encode()
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            print(f"wrote {name}")


if __name__ == "__main__":
    main()
