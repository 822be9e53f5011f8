"""Model-label faces, by YuNet, and lines of lettering, by PP-OCR's detector."""

import cv2
import numpy as np
import onnxruntime


class Faces:
    def __init__(self, folder):
        self._detector = cv2.FaceDetectorYN.create(str(folder / "faces.onnx"), "", (32, 32), 0.45)

    def __call__(self, rgb):
        """Rows of x, y, width and height, five landmarks and a score. Two sizes are searched."""
        found = [np.zeros((0, 15), np.float32)]
        for zoom, method in ((0.5, cv2.INTER_AREA), (2, cv2.INTER_CUBIC)):
            bgr = cv2.resize(rgb[..., ::-1], None, fx=zoom, fy=zoom, interpolation=method)
            self._detector.setInputSize(bgr.shape[1::-1])
            if (faces := self._detector.detect(bgr)[1]) is not None:
                found.append(faces / np.float32([zoom] * 14 + [1]))
        faces = np.vstack(found)
        best = cv2.dnn.NMSBoxes(faces[:, :4].tolist(), faces[:, 14].tolist(), 0.45, 0.3)
        return {"faces": faces[list(best)]}


class Lines:
    def __init__(self, folder):
        self._session = onnxruntime.InferenceSession(folder / "lettering.onnx")

    def __call__(self, rgb):
        """Rows of four corners, a score, and how many times longer than high the line is."""
        size = [max(1, round(side * 1.25 / 32)) * 32 for side in rgb.shape[1::-1]]
        bgr = cv2.resize(rgb[..., ::-1], size, interpolation=cv2.INTER_CUBIC)
        inputs = {
            self._session.get_inputs()[0].name: np.float32([bgr.transpose(2, 0, 1) / 127.5 - 1])
        }
        chance = self._session.run(None, inputs)[0][0, 0]
        count, numbers = cv2.connectedComponents(np.uint8(chance > 0.3))
        lines = []
        for inside in (numbers == number for number in range(1, count)):
            centre, sides, angle = cv2.minAreaRect(np.float32(np.argwhere(inside)[:, ::-1]))
            # The network marks the core of a line, which is grown by its area over its perimeter.
            sides = np.add(sides, 1.5 * np.prod(np.add(sides, 1)) / (sum(sides) + 2))
            corners = cv2.boxPoints((centre, tuple(sides), angle)) * np.divide(
                rgb.shape[1::-1], size
            )
            lines.append([*corners.ravel(), chance[inside].mean(), sides.max() / sides.min()])
        return {"lines": np.float32(lines).reshape(-1, 10)}
