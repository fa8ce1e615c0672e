# Builds tfjs-node against conda-forge's TensorFlow, since its own install script downloads from outside any registry.
npm run --silent setup
libtf=$TENFOLD_CI_TOOLS/libtf
[[ -d $libtf ]] || micromamba create -y -q -p "$libtf" -c conda-forge 'libtensorflow=2.15.0=cpu*'

# Under node_modules, where it shares the checkout's copy of TensorFlow.js. The other steps must not find it.
home=$PWD/node_modules/.tfjs-node
link=$PWD/node_modules/@tensorflow/tfjs-node
if [[ -e $link ]]; then
  echo "Remove $link first: this step builds its own." >&2
  exit 1
fi
trap 'rm -rf "$home" "$link"' EXIT
npm install --prefix "$home" --ignore-scripts --no-audit --no-fund --loglevel=error @tensorflow/tfjs-node@4.22.0
(
  cd "$home/node_modules/@tensorflow"
  find . -mindepth 1 -maxdepth 1 ! -name tfjs-node -exec rm -r {} +
  cd tfjs-node
  mkdir -p deps
  ln -s "$libtf/include" "$libtf/lib" deps
  npm run build-addon-from-source > build.log 2>&1 || { cat build.log; exit 1; }
)
ln -s "$home/node_modules/@tensorflow/tfjs-node" "$link"

TENFOLD_EXPECT_TFJS_NODE=1 node_modules/.bin/vitest run packages/tensor-core packages/nn/test/conv contract.test
