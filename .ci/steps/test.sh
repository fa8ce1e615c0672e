# On a fresh clone, this also shows that the tests install and build what they need.
npm test
npm start
