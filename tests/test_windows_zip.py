"""The steps of the Windows build that need no package index, on imitations of an interpreter."""

import runpy
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from types import SimpleNamespace

import pytest

build = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "windows/build.py")))
EMBEDDED = "python.exe pythonw.exe python3.dll python313.dll python313.zip python313._pth _ssl.pyd LICENSE.txt"
RUNTIME = "msvcp140.dll msvcp140_1.dll vcruntime140_1.dll"


def folder_of(folder, names):
    for name in names.split():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    return folder


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_an_archive_without_the_cpp_runtime_takes_it_from_a_folder_or_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "python.nupkg", "w") as archive:
        for name in EMBEDDED.split():
            archive.writestr(f"tools/{name}", name)
    interpreter = build.find_interpreter(tmp_path / "python.nupkg", tmp_path / "unpacked")
    with pytest.raises(SystemExit, match=r"lacks msvcp140\.dll"):
        build.copy_interpreter(interpreter, tmp_path / "refused", tmp_path)
    assert build.copy_interpreter(interpreter, tmp_path / "python", folder_of(tmp_path / "system", RUNTIME)) == "3.13"
    assert files_in(tmp_path / "python") == {*EMBEDDED.split(), *RUNTIME.split()} - {"LICENSE.txt"}
    assert {"python313.zip", "Lib/site-packages"} < set((tmp_path / "python/python313._pth").read_text().split())


def test_the_builders_own_packages_stay_out_and_condas_libraries_go_beside_the_interpreter(tmp_path):
    kept = f"python.exe pythonw.exe python312.dll Lib/os.py DLLs/_ssl.pyd {RUNTIME}"
    others = "Library/bin/sqlite3.dll Library/bin/tk86t.dll Lib/site-packages/private.py python.pdb"
    build.copy_interpreter(folder_of(tmp_path / "conda", f"{kept} {others}"), tmp_path / "python", tmp_path)
    assert files_in(tmp_path / "python") == {*kept.split(), "sqlite3.dll", "python312._pth"}


def test_what_is_no_interpreter_is_refused(tmp_path):
    with pytest.raises(SystemExit, match=r"holds no python\.exe"):
        build.find_interpreter(tmp_path, tmp_path)
    with pytest.raises(SystemExit, match="not a virtual environment"):
        build.copy_interpreter(folder_of(tmp_path, "python.exe pythonw.exe"), tmp_path / "python", tmp_path)


def test_the_licences_of_what_a_wheel_bundles_are_gathered(tmp_path):
    build.write_licences(tmp_path, [build.part_of_wheel(distribution("pypdfium2"))])
    assert any("freetype" in name for name in files_in(tmp_path))
    assert (tmp_path / "index.txt").read_text().startswith("pypdfium2-")
