"""The bundled human model: one answer for each RNA, from trees and networks."""
