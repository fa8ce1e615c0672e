npm run --silent setup
for version in 22 24; do
  prefix=$TENFOLD_CI_TOOLS/node$version
  [[ -d $prefix ]] || micromamba create -y -q -p "$prefix" -c conda-forge "nodejs=$version"
  "$prefix/bin/node" --version
  PATH=$prefix/bin:$PATH node_modules/.bin/vitest run
done
