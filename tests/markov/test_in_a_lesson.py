"""What a student sees when a cell of their own fails."""

import pytest
from jupyter_client.manager import run_kernel


@pytest.fixture(scope="module")
def kernel():
    with run_kernel() as client:
        yield client


@pytest.mark.parametrize(
    ("lang", "ending"), [("hu", "eloszt az összegével."), ("en", "divides each row by its sum.")]
)
def test_an_error_ends_in_the_lessons_language(kernel, lang, ending, tmp_path):
    code = (
        f"import os; os.environ['BOARDLAB_HOME'] = {str(tmp_path)!r}\n"
        "from boardlab.classroom import explore\n"
        "from boardlab.markov import Chain\n"
        f"explore(11, {lang!r})\n"
        "Chain([[0.5, 0.4], [1, 0]])"
    )
    messages = []
    reply = kernel.execute_interactive(code, stop_on_error=False, output_hook=messages.append)
    (error,) = [message["content"] for message in messages if message["msg_type"] == "error"]
    assert reply["content"]["status"] == "error"
    assert "".join(error["traceback"]).rstrip().endswith(ending)
