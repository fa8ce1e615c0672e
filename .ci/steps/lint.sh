npm run --silent setup
npm run --silent lint
npm run --silent typecheck
