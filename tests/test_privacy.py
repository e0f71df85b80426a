import os
import subprocess
import sys

# ONNX Runtime keeps quiet by itself where any of these says that it runs in CI.
CI_NAMES = ("CI", "GITHUB_ACTIONS", "GITLAB_CI", "TF_BUILD", "CIRCLECI", "TRAVIS", "JENKINS_URL")


def test_scoring_leaves_the_home_folder_empty(tmp_path):
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("ORT_", "XDG_")) and name not in CI_NAMES
    }
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(tmp_path))
    code = "import spacy; print(spacy.load('spacy_syntsent')('Lovely.')._.polarity_label)"
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert output == "positive\n"
    assert list(tmp_path.rglob("*")) == []
