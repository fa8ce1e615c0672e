if [[ -z ${CHROMIUM:-} ]] && ! command -v chromium > /dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium > /dev/null
fi
npm run --silent test:browser --workspace apps/demo
