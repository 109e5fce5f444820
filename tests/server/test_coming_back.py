"""Students come back with no code to remember."""

import re

from tests.screens import walk
from tests.server.remote import Remote, joined, new_class, owner, predict

ASK = "Yes, ask my teacher to let me in"


def knocking(server, code, nickname):
    tab = Remote(server)
    assert not tab.submit("Join", code=code, nickname=nickname) and "Is this you?" in tab.text()
    tab.click(ASK)
    tab.number = re.search(r"Your number is (\d+)", tab.text())[1]
    return tab


def test_the_teacher_lets_all_back_in_but_not_a_second_claimant(server, room):
    cili = joined(server, room.code, "Cili")
    predict(room.anna, "12", "her reason")
    for tab in (room.anna, cili):
        tab.close()
    room.teacher.wait_for("Connected: 1 of 3")
    anna, cili, impostor = (knocking(server, room.code, name) for name in ("anna", "Cili", "Bela"))
    assert "her reason" not in "".join(anna.heard)
    room.teacher.click("Let them all in (2)")
    anna.wait_for("her reason")
    cili.wait_for("Your prediction")
    assert "Another device uses or claims" in room.teacher.text()
    room.teacher.click(f"Refuse: Béla (no. {impostor.number})")
    impostor.wait_for(lambda: "did not let you in" in impostor.error)
    assert "Your prediction" not in impostor.look()


def test_a_nickname_that_only_resembles_another_can_be_taken(server, room):
    tab = Remote(server)
    tab.submit("Join", code=room.code, nickname="bela ")
    assert "of 2" in room.teacher.look()
    tab.click("No, I am new")
    assert "Your prediction" in tab.text() and "of 3" in room.teacher.look()


def test_a_phone_that_joined_under_a_new_nickname_goes_on_as_the_merged_student(server, room):
    predict(room.anna, "12", "her reason")
    panni = joined(server, room.code, "Panni")
    room.teacher.click("Students")
    room.teacher.wait_for("Panni")
    room.teacher.click("Rename or merge: Panni")
    options = (one for one, _ in walk(room.teacher.trees()) if one[0] == "option")
    anna = next(given["value"] for _, given, label in options if label == ["Anna"])
    assert not room.teacher.submit("Merge them", into=anna)
    panni.wait_for("her reason")


def test_a_phone_keeps_several_classes(server, room):
    predict(room.anna, "12", "her reason")
    other = Remote(
        server, f"?code={new_class(owner(server), 'second').replace(' ', '')}", room.anna.cookie
    )
    assert not other.submit("Join", nickname="Panni")
    back = Remote(server, f"?code={room.code.replace(' ', '')}", room.anna.cookie)
    assert "her reason" in back.text()
    for label in ("Anna", "My other classes, or join one", "Back to second"):
        back.click(label)
    for label in ("Panni", "Sign out on this device"):
        back.click(label)
    assert "Back to second" not in back.look() and "Back to class" in back.text()


def test_a_rude_nickname_never_reaches_the_wall_and_its_owner_stays_out(server, room):
    wall = Remote(server, room.teacher.projector_path, room.teacher.cookie)
    rude = joined(server, room.code, "Rude")
    room.teacher.click("Remove: Rude")
    room.teacher.click("Show them on the wall")
    wall.wait_for("Béla")
    rude.wait_for("Your teacher has removed you")
    assert rude.submit("Join", code=room.code, nickname="Ruder")
    assert "Rude" not in wall.look() + "".join(wall.heard)


def test_the_wall_of_a_deleted_class_shows_nothing_of_the_teachers(server, room):
    wall = Remote(server, room.teacher.projector_path, room.teacher.cookie)
    name = re.search(r"class [0-9a-f]{6}", room.teacher.text())[0]
    room.teacher.click("Export and delete")
    assert not room.teacher.submit("Delete the class for good", sure=name)
    wall.wait_for("This class is closed.")
    assert "#key=" not in "".join(wall.heard)


def test_a_remark_reaches_only_its_student(room):
    predict(room.anna)
    for label in ("Gradebook", "Anna"):
        room.teacher.click(label)
    assert not room.teacher.submit("Save", remark="Well argued")
    room.anna.wait_for("Well argued")
    assert "Well argued" not in room.bela.look()
