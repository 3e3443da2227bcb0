#!/usr/bin/env bash
# For action.yml: makes the folder $1, with the binary of the release that the
# action is used by, if there is one that suits the job. Otherwise it leaves no folder.
set -euo pipefail
target=$1
rm -rf "$target" # an earlier step may have used another version

unusable() {
	echo "Building poolvet from source: $1."
	exit 0
}

[[ $POOLVET_REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]] || unusable "the action is not used by a release's tag"
os=$(go env GOHOSTOS) && arch=$(go env GOHOSTARCH) || unusable "go env failed"
archive=poolvet_${POOLVET_REF#v}_${os}_$arch.tar.gz

work=$(mktemp -d "$target.XXXXXX")
trap 'rm -rf "$work"' EXIT
for name in "$archive" checksums.txt; do
	curl --fail --silent --show-error --location --retry 2 --max-time 120 --output "$work/$name" \
		"$GITHUB_SERVER_URL/$POOLVET_REPOSITORY/releases/download/$POOLVET_REF/$name" || unusable "$name could not be downloaded"
done

sum=$(openssl dgst -sha256 <"$work/$archive") || unusable "openssl could not compute a checksum"
if ! grep -qxF "${sum##* }  $archive" "$work/checksums.txt"; then
	echo "::warning title=poolvet::$archive does not match the release's checksums, and is not used."
	unusable "the download is damaged"
fi

mkdir "$work/bin"
(cd "$work/bin" && tar -xzf "../$archive") # GNU tar would take the colon of a Windows path for a host's
"$work/bin/poolvet" action suits || unusable "the release does not suit this job's Go"
mv "$work/bin" "$target"
echo "Using the release $POOLVET_REF."
