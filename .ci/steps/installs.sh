# publint and attw on the tarballs, then installs of each package alone and of the command from git.
npm run --silent test:installs --workspace tooling/release
