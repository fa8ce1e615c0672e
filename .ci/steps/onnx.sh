# Runs the ONNX exports in ONNX Runtime. Its install script only fetches libraries for GPUs.
npm run --silent setup
home=$TENFOLD_CI_TOOLS/onnxruntime
[[ -d $home ]] || npm install --prefix "$home" --ignore-scripts --no-audit --no-fund --loglevel=error onnxruntime-node@1

TENFOLD_ONNXRUNTIME=$home/node_modules/onnxruntime-node node_modules/.bin/vitest run onnx.test
