"""Run the essays at full size, and store their outputs, with each chart as a picture.

A git host shows no plotly chart. It needs Chromium, and a few minutes.

    python -m benchmarks.essays [NOTEBOOK ...]
"""

import base64
import os
import sys

import nbformat
from nbclient import NotebookClient
from plotly.offline import get_plotlyjs

from boardlab._base.places import NOTEBOOKS
from boardlab._base.progress import WIDGET_VIEW
from tests.browser.harness import chromium

FIGURE = "application/vnd.plotly.v1+json"
DRAW = """async ({data, layout}) => {
    const white = {...layout, paper_bgcolor: "white", font: {color: "#333"}};
    return Plotly.toImage({data, layout: white}, {width: 800, height: layout.height ?? 360});
}"""


def store(path):
    essay = nbformat.read(path, 4)
    NotebookClient(essay, record_timing=False, store_widget_state=False).execute()
    essay.metadata.language_info = {"name": "python"}
    with chromium() as browser:
        page = browser.new_page()
        page.add_script_tag(content=get_plotlyjs())
        for cell in (cell for cell in essay.cells if cell.cell_type == "code"):
            cell.outputs = [out for out in cell.outputs if not is_progress_bar(out)]
            for output in cell.outputs:
                if figure := output.get("data", {}).get(FIGURE):
                    picture = page.evaluate(DRAW, figure).partition(",")[2]
                    assert base64.b64decode(picture).startswith(b"\x89PNG")
                    output.data, output.metadata = {"image/png": picture}, {}
    nbformat.write(essay, path)


def is_progress_bar(output):
    return output.get("data") == {} or WIDGET_VIEW in output.get("data", ())


if __name__ == "__main__":
    os.environ["PLOTLY_RENDERER"] = "plotly_mimetype"
    for path in sys.argv[1:] or sorted(NOTEBOOKS.glob("essays/*.ipynb")):
        store(path)
