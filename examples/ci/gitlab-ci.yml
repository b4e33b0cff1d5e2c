# Add to .gitlab-ci.yml, and set the CI/CD variable SYSPLEX_TOOLS_GIT to the
# Git URL of the sysplex-lint source.
# This example was not run on GitLab.
sysplex-lint:
  stage: test
  image: rust:1
  before_script:
    - cargo install --locked --git "$SYSPLEX_TOOLS_GIT" sysplex-lint
  script:
    - sysplex-lint check --format gitlab --output gl-code-quality-report.json --fail-on never
    - sysplex-lint check --format junit --output sysplex-lint.xml --fail-on never
    # Prints the findings to the job log and decides the result.
    - sysplex-lint check
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
      junit: sysplex-lint.xml
