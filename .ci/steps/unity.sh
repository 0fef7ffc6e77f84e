# shellcheck shell=bash
# The Unity package without Unity: its files, then its source against stand-ins, run by Mono with no JIT. Like IL2CPP,
# that can call back only a method that has the attribute MonoPInvokeCallback.
need_apt mono-devel
need_dotnet
configure release
build release sightlane_c
gather_native_libraries
make_unity_package
go_outside

echo "-- Each file and folder has a .meta file with a GUID of its own, and each library is for one player"
cd "$unity_package" || exit
diff <(find . -mindepth 1 ! -name '*.meta' -printf '%p.meta\n' | sort) <(find . -name '*.meta' | sort)
[[ -z $(grep -rh --include='*.meta' '^guid: ' . | sort | uniq --repeated) ]] || fail "a GUID is used twice"
# Games refer to the assembly by this, so it must never change.
grep -x 'guid: beaf51e4ecd45d16a50c3ba9ac3d5268' Runtime/Sightlane.asmdef.meta
grep '"allowUnsafeCode": true' Runtime/Sightlane.asmdef
enabled_for() { grep -B 2 'enabled: 1' "Plugins/$1.meta" | sed -n 's/^ *\(Any\|Editor\|Standalone\): //p' | xargs; }
[[ $(enabled_for libsightlane_c.so) == "Editor Linux64" && $(enabled_for sightlane_c.dll) == "Editor Win64" ]]

echo "-- The stand-ins, the package and a game, as three assemblies of C# 9 for .NET Standard 2.1"
cd "$outside/unity" || exit
sdk=$(dotnet --list-sdks | sed -n 's/^\(8\.[^ ]*\) \[\(.*\)\]$/\2\/\1/p' | tail -n 1)
compile() {
    dotnet "$sdk/Roslyn/bincore/csc.dll" -nologo -nostdlib -langversion:9 -unsafe -optimize -warnaserror \
        -define:UNITY_5_3_OR_NEWER,UNITY_2021_2_OR_NEWER \
        -reference:"$(echo "$sdk"/../../packs/NETStandard.Library.Ref/*/ref/netstandard2.1/netstandard.dll)" "$@"
}
compile -target:library UnityEngine.cs
compile -target:library -out:Sightlane.dll -doc:Sightlane.xml -reference:UnityEngine.dll "$unity_package"/Runtime/*.cs
compile -out:Game.exe -reference:UnityEngine.dll,Sightlane.dll Guards.cs Checks.cs

echo "-- The game, compiled ahead of time"
cp "$unity_package/Plugins/libsightlane_c.so" /usr/lib/mono/4.5/{mscorlib,System.Numerics,Facades/netstandard}.dll .
export MONO_PATH=.
mono --aot=full ./*.dll Game.exe
mono --full-aot Game.exe
