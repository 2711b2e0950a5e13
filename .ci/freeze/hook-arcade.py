"""In place of arcade's own hook, which misplaces VERSION, needs pymunk 6 and adds FFmpeg."""

from PyInstaller.utils.hooks import collect_data_files

hiddenimports = ["arcade.gl.backends.opengl.provider"]
datas = collect_data_files(
    "arcade",
    includes=[
        "VERSION",
        "resources/system/gamecontrollerdb.txt",
        "resources/system/shaders",
        "resources/system/fonts/ttf/Liberation/Liberation_Sans_*",
    ],
)
