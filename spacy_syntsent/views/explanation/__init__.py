"""One text's explanation: its running text, its trees and the sum that gives its score."""
