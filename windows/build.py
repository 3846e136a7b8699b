"""Builds crossfoot-VERSION-windows.zip, which runs on 64-bit Windows with nothing installed.

It can be built on any system. It needs pip, a package index, and a CPython for Windows in an archive or a folder.
"""

import argparse
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import Distribution, distributions
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent

_NOT_NEEDED = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "test", "idlelib", "ensurepip", "tkinter", "turtledemo", "venv"),
    *("*.pdb", "_test*.pyd", "_tkinter.pyd", "tcl*.dll", "tk*.dll"),
)
_CPP_RUNTIME = ("msvcp140.dll", "msvcp140_1.dll", "vcruntime140_1.dll")  # ONNX Runtime's wheel does not bring them
_LICENCE = re.compile(r"(licen[cs]e|copying|notice|third.?party)", re.IGNORECASE)
_COMMAND_LINE = "from crossfoot.cli import main\n\nmain()\n"


class Part(NamedTuple):
    """Something that the zip bundles."""

    name: str
    licence: str
    texts: dict[str, Path]  # by the path that each is given in the part's folder of licences


def build(source: Path, output: Path, extras: Sequence[str], runtime: Path) -> Path:
    """Returns the zip, which holds one folder."""
    version = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        home, tools = work / f"crossfoot-{version}", work / "tools"
        interpreter = find_interpreter(source, work / "unpacked")
        python_version = copy_interpreter(interpreter, home / "python", runtime)
        packages = home / "python/Lib/site-packages"
        _run("pip", "install", "--quiet", "--target", tools, "uv>=0.5", "distlib>=0.3.7")
        install_packages(packages, python_version, extras, tools)
        write_launchers(home, tools / "distlib")
        wheels = [*distributions(path=[str(packages)]), *distributions(name="distlib", path=[str(tools)])]
        write_licences(home / "licences", [*parts_of_interpreter(interpreter), *map(part_of_wheel, wheels)])
        shutil.copy(HERE / "README.txt", home)
        output.mkdir(parents=True, exist_ok=True)
        return _zipped(home, output / f"{home.name}-windows.zip")


def find_interpreter(source: Path, scratch: Path) -> Path:
    """Returns the folder that holds python.exe, after unpacking the source if it is an archive."""
    folder = source
    if source.is_file():
        shutil.unpack_archive(source, folder := scratch, "zip" if zipfile.is_zipfile(source) else None)
    found = [*folder.glob("python.exe"), *folder.glob("*/python.exe")]
    if not found:
        raise SystemExit(f"{source} holds no python.exe: name a CPython for 64-bit Windows")
    return found[0].parent


def copy_interpreter(interpreter: Path, target: Path, runtime: Path) -> str:
    """Copies what crossfoot needs of an interpreter, cut off from any other Python, and returns its version."""
    library = next((path for path in interpreter.iterdir() if re.fullmatch(r"python3\d+\.dll", path.name)), None)
    if library is None or not (interpreter / "pythonw.exe").exists():
        raise SystemExit(f"{interpreter} is not a whole CPython: name one that is not a virtual environment")
    target.mkdir(parents=True)
    for folder in (interpreter / "Library/bin", interpreter):  # conda keeps SQLite and OpenSSL in the first
        names = [path.name for path in folder.glob("*") if path.suffix in (".dll", ".pyd", ".zip")]
        for name in set(names) - _NOT_NEEDED(str(folder), names):
            shutil.copy(folder / name, target)
    for name in ("python.exe", "pythonw.exe"):
        shutil.copy(interpreter / name, target)
    for name in ("DLLs", "Lib"):
        if (interpreter / name).is_dir():
            shutil.copytree(interpreter / name, target / name, ignore=_NOT_NEEDED)
    for name in (name for name in _CPP_RUNTIME if not (target / name).exists()):
        if not (runtime / name).exists():
            raise SystemExit(f"this CPython lacks {name}: give --runtime a folder with the Visual C++ runtime")
        shutil.copy(runtime / name, target)
    # With this file, Python ignores the registry, the environment and the user's own packages.
    paths = f"{library.stem}.zip", ".", "DLLs", "Lib", "Lib/site-packages", "import site"
    (target / f"{library.stem}._pth").write_text("\n".join(paths) + "\n")
    return f"3.{library.stem.removeprefix('python3')}"


def install_packages(target: Path, python_version: str, extras: Sequence[str], tools: Path) -> None:
    """Unpacks crossfoot and its dependencies. pip would choose them for this system, and uv chooses for Windows."""
    _run("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tools, PROJECT)
    [wheel] = tools.glob("crossfoot-*.whl")
    system = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", python_version, "--only-binary", ":all:"
    here = "--python", sys.executable, "--target", target, "--link-mode", "copy"
    _run("uv", "pip", "install", "--quiet", *system, *here, f"{wheel}[{','.join(extras)}]", path=tools)
    # These name the builder's own folders.
    for name in ("bin", "Scripts"):
        shutil.rmtree(target / name, ignore_errors=True)
    for path in target.glob("*.dist-info/direct_url.json"):
        path.unlink()


def write_launchers(home: Path, stubs: Path) -> None:
    """Writes two programs as pip writes its own: a stub, a line that names the interpreter, and a zipped script."""
    for name, stub, interpreter, script in (
        ("Start crossfoot.exe", "w64.exe", "pythonw.exe", (HERE / "start.py").read_text("utf-8")),
        ("crossfoot.exe", "t64.exe", "python.exe", _COMMAND_LINE),
    ):
        zipped = io.BytesIO()
        with zipfile.ZipFile(zipped, "w") as archive:
            archive.writestr("__main__.py", script)
        line = f"#!<launcher_dir>\\python\\{interpreter}\r\n".encode()
        (home / name).write_bytes((stubs / stub).read_bytes() + line + zipped.getvalue())


def parts_of_interpreter(interpreter: Path) -> Iterator[Part]:
    """Yields CPython and, where conda made the folder, each package that brought a library."""
    texts = {path.name: path for path in interpreter.glob("LICENSE*")}
    if not texts:
        raise SystemExit(f"{interpreter} holds no LICENSE file, which must go with it")
    yield Part("CPython", "PSF-2.0", texts)
    for record in interpreter.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if package["name"] not in ("python", "tk") and any(name.endswith(".dll") for name in package["files"]):
            unpacked = Path(package["extracted_package_dir"])
            if not unpacked.is_dir():
                raise SystemExit(
                    f"conda's cache no longer holds the licence of {package['name']}: make the folder anew"
                )
            texts = {path.name: path for path in unpacked.glob("info/licenses/**/*") if path.is_file()}
            yield Part(f"{package['name']}-{package['version']}", package["license"], texts)


def part_of_wheel(wheel: Distribution) -> Part:
    """Returns a wheel's licences, with those of the libraries that it bundles in turn."""
    texts = {
        "/".join(part for part in file.parts[1:] if part != "licenses"): Path(str(file.locate()))
        for file in wheel.files or ()
        if _LICENCE.search(file.name) or (file.parts[0].endswith(".dist-info") and "licenses" in file.parts)
        if file.suffix not in (".py", ".pyc", ".pyi") and file.parts[0] != ".."
    }
    fields = wheel.metadata.get_all
    classified = [line.rpartition(" :: ")[2] for line in fields("Classifier") or () if line.startswith("License")]
    named = [*(fields("License-Expression") or ()), *classified, *(fields("License") or ()), "see its folder"]
    return Part(f"{wheel.name}-{wheel.version}", named[0].strip().partition("\n")[0], texts)


def write_licences(folder: Path, parts: Sequence[Part]) -> None:
    """Writes a folder of texts for each part, and an index of them all."""
    lines = []
    for part in sorted(parts, key=lambda part: part.name.lower()):
        for name, path in part.texts.items():
            (folder / part.name / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, folder / part.name / name)
        lines.append(f"{part.name:<36} {part.licence}{'' if part.texts else ' (its makers ship no text)'}\n")
    (folder / "index.txt").write_text("".join(lines), "utf-8", newline="\r\n")


def _zipped(home: Path, path: Path) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(home.rglob("*")):
            archive.write(file, file.relative_to(home.parent))
    return path


def _run(module: str, *arguments: str | Path, path: Path | None = None) -> None:
    environment = os.environ | ({"PYTHONPATH": str(path)} if path else {})
    if subprocess.run([sys.executable, "-m", module, *arguments], env=environment).returncode:
        raise SystemExit(f"{module} failed, as it says above")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="an archive or folder with CPython 3.11 or later for 64-bit Windows")
    parser.add_argument("--ocr", action="store_true", help="also read scans")
    parser.add_argument("-o", "--output", type=Path, default=Path("dist"), help="the folder for the zip; default: dist")
    parser.add_argument(
        "--runtime",
        type=Path,
        default=Path(os.environ.get("SYSTEMROOT", "/"), "System32"),
        help="a folder with the Visual C++ runtime, if the CPython has none; default: Windows' own",
    )
    given = parser.parse_args()
    print(build(given.python, given.output, ["serve", "ocr"] if given.ocr else ["serve"], given.runtime))


if __name__ == "__main__":
    main()
