"""Users' own models: YOLO for layout and for lines, TrOCR for reading."""

import os
import re
import threading
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from titolario.errors import ModelError
from titolario.extras import require
from titolario.ingest.judgments.pages.line_finder import Strip, strip_of
from titolario.ingest.judgments.pages.lines import PAGE_POINTS
from titolario.ingest.judgments.pages.scans import Marks
from titolario.model.judgments import Box, ElementKind

_ONE_AT_A_TIME = threading.Lock()  # these models keep state between calls, and use every core anyway
_TROCR_BATCH = 8
_MAX_LINE_TOKENS = 96
# The classes of DocLayNet that differ from ours; any other unknown class is text.
_KINDS = {kind.value: kind for kind in ElementKind} | {"page_header": ElementKind.PAGE_FOOTER}


def find_regions(weights: Path, image: Image.Image) -> list[tuple[ElementKind, Box]]:
    """The elements that a layout model sees, surest first, in points."""
    scale = PAGE_POINTS / max(image.size)
    return [
        (
            _KINDS.get(re.sub(r"\W", "_", name.lower()), ElementKind.TEXT),
            (left * scale, top * scale, right * scale, bottom * scale),
        )
        for name, (left, top, right, bottom) in _detect(weights, image)
    ]


def find_strips(weights: Path, page: np.ndarray, marks: Marks) -> list[Strip]:
    """The lines that a line model sees, fitted to the letters inside them. A letter is read once."""
    letters, strips = marks.letters, []
    for _, box in _detect(weights, Image.fromarray(page)):
        centres = (letters[:, :2] + letters[:, 2:]) / 2
        inside = ((centres >= box[:2]) & (centres <= box[2:])).all(axis=1)
        if inside.any():
            strips.append(strip_of(letters[inside], marks))
            letters = letters[~inside]
    return strips


def read_with_trocr(name: str, cuts: list[np.ndarray]) -> list[str]:
    texts: list[str] = []
    with _ONE_AT_A_TIME:
        processor, model = _trocr(name)
        for start in range(0, len(cuts), _TROCR_BATCH):
            images = [Image.fromarray(255 - cut).convert("RGB") for cut in cuts[start : start + _TROCR_BATCH]]
            pixels = processor(images=images, return_tensors="pt").pixel_values.to(model.device)
            tokens = model.generate(pixels, max_new_tokens=_MAX_LINE_TOKENS)
            texts += processor.batch_decode(tokens, skip_special_tokens=True)
    return [" ".join(text.split()) for text in texts]


def _detect(weights: Path, image: Image.Image) -> list[tuple[str, Box]]:
    with _ONE_AT_A_TIME:
        found = _yolo(weights).predict(image.convert("RGB"), verbose=False, save=False)[0]
    classes, boxes = found.boxes.cls.int().tolist(), found.boxes.xyxy.tolist()
    return [(found.names[index], box) for index, box in zip(classes, boxes, strict=True)]


@cache
def _yolo(weights: Path) -> Any:
    if not Path(weights).is_file():  # ultralytics would look for the name on the internet
        raise ModelError(f"there are no YOLO weights at {weights}")
    # Offline, ultralytics sends no analytics and installs nothing. It reads these when imported.
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")
    require("yolo", "a YOLO model", "ultralytics")
    from ultralytics import YOLO

    try:
        return YOLO(Path(weights).resolve(), task="detect")
    except Exception as error:  # unpickling can raise anything
        raise ModelError(f"{weights} does not hold YOLO weights: {error}") from error


@cache
def _trocr(name: str) -> tuple[Any, Any]:
    require("trocr", "a TrOCR model", "torch", "transformers")
    import torch
    from transformers import TrOCRProcessor, VisionEncoderDecoderModel

    try:
        processor = TrOCRProcessor.from_pretrained(name)
        model: Any = VisionEncoderDecoderModel.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise ModelError(f"the TrOCR model {name} cannot be loaded: {error}") from error
    return processor, model.to("cuda" if torch.cuda.is_available() else "cpu").eval()
